"""A second, plain statement of the rules. It shares no logic with the engine."""

from typing import NamedTuple

COLORS = ("red", "green", "yellow", "blue")


class Figures(NamedTuple):
    track: int
    starts: tuple[int, ...]
    stars: tuple[int, ...]
    last_track: int
    home: int
    grid: int

    def square(self, color, progress):
        if progress in range(self.last_track + 1):
            return (self.starts[COLORS.index(color)] + progress) % self.track
        return None

    def route(self, color):
        """A colour's progress, by the squares that it visits."""
        return {self.square(color, at): at for at in range(self.last_track + 1)}


FIGURES = {
    6: Figures(52, (0, 13, 26, 39), (8, 21, 34, 47), last_track=50, home=56, grid=15),
    5: Figures(44, (0, 11, 22, 33), (6, 17, 28, 39), last_track=42, home=47, grid=13),
}


class Model:
    def __init__(self, rules, pieces, color):
        self.rules = rules
        self.board = FIGURES[rules.arm_length]
        self.pieces = {seat: list(spots) for seat, spots in pieces.items()}
        self.color = color
        self.dice = []  # of this turn
        self.winner = None

    def roll(self, die):
        """The movable pieces."""
        self.dice.append(die)
        void = self.rules.three_sixes_forfeit and self.dice[-3:] == [6, 6, 6]
        movable = [] if void else [piece for piece in range(4) if self._can_move(piece)]
        if void or not (movable or (die == 6 and self.rules.unplayable_six_rolls_again)):
            self._end_turn()
        return movable

    def move(self, piece):
        target = self._target(piece)
        self.pieces[self.color][piece] = target
        captured = self._clear(self.board.square(self.color, target))
        reasons = [
            self.dice[-1] == 6,
            self.rules.capture_bonus and captured,
            self.rules.home_bonus and target == self.board.home,
        ]
        if set(self.pieces[self.color]) == {self.board.home}:
            self.winner = self.color
        elif not any(reasons):
            self._end_turn()

    def _target(self, piece):
        at = self.pieces[self.color][piece]
        return 0 if at == -1 else at + self.dice[-1]

    def _can_move(self, piece):
        own, target = self.pieces[self.color], self._target(piece)
        if own[piece] == -1 and self.dice[-1] != 6:
            return False
        if target >= self.board.home:
            return target == self.board.home
        return self.rules.own_pieces_share or target not in own

    def _clear(self, square):
        safe = self.board.starts + self.board.stars if self.rules.safe_squares else ()
        captured = False
        for color, spots in self.pieces.items():
            for piece, at in enumerate(spots):
                exposed = color != self.color and square not in (None, *safe)
                if exposed and self.board.square(color, at) == square:
                    spots[piece], captured = -1, True
        return captured

    def _end_turn(self):
        ring = [color for color in COLORS * 2 if color in self.pieces]
        self.color, self.dice = ring[ring.index(self.color) + 1], []
