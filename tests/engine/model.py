"""A second, plain statement of the rules. It shares no logic with the engine."""

from typing import NamedTuple

COLORS = ("red", "green", "yellow", "blue", "purple", "orange")


class Figures(NamedTuple):
    track: int
    starts: tuple[int, ...]
    stars: tuple[int, ...]
    last_track: int
    home: int
    grid: int | None = None  # of a board with four arms

    @property
    def colors(self):
        return COLORS[: len(self.starts)]

    def square(self, color, progress):
        if progress in range(self.last_track + 1):
            return (self.starts[COLORS.index(color)] + progress) % self.track
        return (self.square(color, self.last_track) + 1) % self.track if progress == -2 else None

    def route(self, color, laps=False):
        """A colour's progress, by square."""
        return {self.square(color, at): at for at in (*range(self.last_track + 1), *[-2] * laps)}


# By arms and arm_length.
FIGURES = {
    (4, 6): Figures(52, (0, 13, 26, 39), (8, 21, 34, 47), last_track=50, home=56, grid=15),
    (4, 5): Figures(44, (0, 11, 22, 33), (6, 17, 28, 39), last_track=42, home=47, grid=13),
    (5, 6): Figures(65, (0, 13, 26, 39, 52), (8, 21, 34, 47, 60), last_track=63, home=69),
    (5, 5): Figures(55, (0, 11, 22, 33, 44), (6, 17, 28, 39, 50), last_track=53, home=58),
    (6, 6): Figures(78, (0, 13, 26, 39, 52, 65), (8, 21, 34, 47, 60, 73), last_track=76, home=82),
    (6, 5): Figures(66, (0, 11, 22, 33, 44, 55), (6, 17, 28, 39, 50, 61), last_track=64, home=69),
}


class Model:
    def __init__(self, rules, colors):
        self.rules = rules
        self.board = FIGURES[rules.arms, rules.arm_length]
        self.pieces = {
            color: [0 if piece < rules.start_pieces else -1 for piece in range(rules.pieces)]
            for color in colors
        }
        self.closed = set(colors) if rules.capture_to_go_home else set()
        self.first = self.seat = colors[0]
        self.round, self.last_round = 1, rules.rounds
        self.playing = set(colors)
        self.free_places = list(range(1, len(colors) + 1))
        self.places = {}
        self.finishers = []
        self.winners = set()
        self._begin_turn(colors[0])

    def roll(self, *faces):
        assert len(faces) == (2 if self.rules.dice == "two" else 1)
        is_six = set(faces) == {6}
        self.sixes.append(is_six)
        self.hand += faces
        if self.rules.three_sixes_forfeit and self.sixes[-3:] == [True] * 3:
            self._end_turn()
            return
        if self.rules.dice == "stacked" and is_six:
            return
        self.is_complete, self.is_owed = True, is_six
        self.hands += 1
        if not self.movable():
            self.hand, self.is_complete = [], False
            if not (self.tries_left() or (is_six and self.rules.unplayable_six_rolls_again)):
                self._end_turn()

    def tries_left(self):
        return max(3 - self.hands, 0) if self.is_trying and not self.is_complete else 0

    def movable(self):
        """The steps of each piece with each face that it can play."""
        if not self.is_complete:
            return {}
        own = list(enumerate(self.pieces[self.color]))
        walks = {(piece, die): self._walk(at, die) for piece, at in own for die in self.hand}
        return {move: steps for move, steps in walks.items() if self._allows(move[0], steps)}

    def move(self, piece, die):
        """Says whether a roll is owed once the move is made."""
        own, home = self.pieces[self.color], self.board.home
        self.hand.remove(die)
        own[piece] = target = self._walk(own[piece], die)[-1]
        captured = self._exposed_rivals(target)
        for color, taken in captured:
            self.pieces[color][taken] = 0 if self.rules.captured_to == "start" else -1
            self.closed -= self._team(self.color)
        reasons = [
            self.is_owed,
            self.rules.capture_bonus and captured,
            self.rules.home_bonus and target == home,
        ]
        self.is_owed, self.is_trying = any(reasons), False
        if own.count(home) == self.rules.pieces_to_win:
            own[:] = [at if at == home else -1 for at in own]
            self._finish()
            return False
        is_owed = self.is_owed
        if not self.movable():
            self.hand, self.is_complete = [], False
            if not is_owed:
                self._end_turn()
        return is_owed

    def resign(self, color):
        self.pieces[color] = [-1] * self.rules.pieces
        self.places[color] = self.free_places.pop()
        if self.rules.teams:
            self.winners = set(self.board.colors) - self._team(color)
        self._leave(color)

    def score(self, color):
        special = {-1: 0, -2: self.board.last_track + 1, self.board.home: 2 * self.board.home}
        return sum(special.get(at, at) for at in self.pieces[color])

    def _count_points(self):
        ranked = self.board.colors if self.rules.teams else self.playing
        totals = {color: sum(map(self.score, self._team(color))) for color in ranked}
        best_first = sorted(totals.values(), reverse=True)
        first_free = 1 if self.rules.teams else self.free_places[0]
        self.places |= {color: first_free + best_first.index(totals[color]) for color in ranked}
        self.winners = {color for color, place in self.places.items() if place == 1}

    def _finish(self):
        self.finishers.append(self.color)
        self.places[self.color] = self.free_places.pop(0)
        team = self._team(self.color)
        if team <= set(self.finishers) and not self.rules.play_for_places:
            self.winners = team
        self._leave(self.color)

    def _leave(self, color):
        self.playing.remove(color)
        if len(self.playing) == 1 and not self.winners:
            (last,), (place,) = self.playing, self.free_places
            self.places[last] = place
            self.winners = {min(self.places, key=self.places.get)}
        if color == self.color:
            self._end_turn()

    def _walk(self, at, die):
        if at == -1:
            return [0] if die in self.rules.entry_rolls else []
        steps, direction = [], 1
        for _ in range(die):
            if at == self.board.home:
                if not steps or self.rules.overshoot == "stay":
                    return []
                direction = -1
            if at == -2:
                at = 0
            elif at == self.board.last_track and self.color in self.closed:
                at = -2
            else:
                at += direction
            if direction == -1 and at == self.board.last_track:
                return []
            steps.append(at)
        return steps

    def _allows(self, piece, steps):
        if not steps:
            return False
        for at in {"none": [], "shield": steps[-1:], "barrier": steps}[self.rules.blocks]:
            colors = [color for color, _ in self._exposed_rivals(at)]
            if any(colors.count(color) > 1 for color in colors):
                return False
        if self.rules.own_pieces_share or steps[-1] == self.board.home:
            return True
        company = set(self._standing_at(steps[-1])) - {(self.color, piece)}
        return not any(color in self._team(self.color) for color, _ in company)

    def _standing_at(self, progress):
        """The pieces on a spot of the mover's route."""
        square = self.board.square(self.color, progress)
        return [
            (color, piece)
            for color, spots in self.pieces.items()
            for piece, at in enumerate(spots)
            if (color, at) == (self.color, progress)
            or (square is not None and self.board.square(color, at) == square)
        ]

    def _exposed_rivals(self, progress):
        safe = self.board.starts + self.board.stars if self.rules.safe_squares else ()
        if self.board.square(self.color, progress) in safe:
            return []
        team = self._team(self.color)
        return [(color, piece) for color, piece in self._standing_at(progress) if color not in team]

    def _team(self, color):
        if not self.rules.teams:
            return {color}
        return {"red", "yellow"} if color in ("red", "yellow") else {"green", "blue"}

    def _end_turn(self):
        while not self.winners:
            self.seat = COLORS[(COLORS.index(self.seat) + 1) % self.rules.arms]
            if self.seat == self.first and self.round == self.last_round:
                self._count_points()
                return
            self.round += self.seat == self.first
            players = self._team(self.seat) if self.rules.partner_plays_on else {self.seat}
            if players := players & self.playing:
                self._begin_turn(self.seat if self.seat in players else players.pop())
                return

    def _begin_turn(self, color):
        self.color = color
        self.sixes = []  # for each roll of this turn, whether it counted as a six
        self.hands = 0  # completed in this turn
        self.hand, self.is_complete, self.is_owed = [], False, False
        on_their_way = [at for at in self.pieces[color] if at not in (-1, self.board.home)]
        self.is_trying = self.rules.yard_tries == 3 and not on_their_way
