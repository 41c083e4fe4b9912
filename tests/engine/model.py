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
        return (self.square(color, self.last_track) + 1) % self.track if progress == -2 else None

    def route(self, color, laps=False):
        """A colour's progress, by square."""
        return {self.square(color, at): at for at in (*range(self.last_track + 1), *[-2] * laps)}


FIGURES = {
    6: Figures(52, (0, 13, 26, 39), (8, 21, 34, 47), last_track=50, home=56, grid=15),
    5: Figures(44, (0, 11, 22, 33), (6, 17, 28, 39), last_track=42, home=47, grid=13),
}


class Model:
    def __init__(self, rules, colors):
        self.rules = rules
        self.board = FIGURES[rules.arm_length]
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

    def roll(self, die):
        self.dice.append(die)
        self.die = die
        if self.rules.three_sixes_forfeit and self.dice[-3:] == [6, 6, 6]:
            self._end_turn()
        elif not self.movable():
            self.die = None
            if not (self.tries_left() or (die == 6 and self.rules.unplayable_six_rolls_again)):
                self._end_turn()

    def tries_left(self):
        return max(3 - len(self.dice), 0) if self.is_trying and not self.die else 0

    def movable(self):
        """The steps of each piece that can play the die."""
        if not self.die:
            return {}
        walks = {piece: self._walk(at) for piece, at in enumerate(self.pieces[self.color])}
        return {piece: steps for piece, steps in walks.items() if self._allows(piece, steps)}

    def move(self, piece):
        own, home = self.pieces[self.color], self.board.home
        own[piece] = target = self._walk(own[piece])[-1]
        captured = self._exposed_rivals(target)
        for color, taken in captured:
            self.pieces[color][taken] = 0 if self.rules.captured_to == "start" else -1
            self.closed -= self._team(self.color)
        reasons = [
            self.die == 6,
            self.rules.capture_bonus and captured,
            self.rules.home_bonus and target == home,
        ]
        self.die, self.is_trying = None, False
        if own.count(home) == self.rules.pieces_to_win:
            own[:] = [at if at == home else -1 for at in own]
            self._finish()
        elif not any(reasons):
            self._end_turn()

    def resign(self, color):
        self.pieces[color] = [-1] * self.rules.pieces
        self.places[color] = self.free_places.pop()
        if self.rules.teams:
            self.winners = set(COLORS) - self._team(color)
        self._leave(color)

    def score(self, color):
        special = {-1: 0, -2: self.board.last_track + 1, self.board.home: 2 * self.board.home}
        return sum(special.get(at, at) for at in self.pieces[color])

    def _count_points(self):
        ranked = COLORS if self.rules.teams else self.playing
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

    def _walk(self, at):
        if at == -1:
            return [0] if self.die in self.rules.entry_rolls else []
        steps, direction = [], 1
        for _ in range(self.die):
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
        return set(COLORS[COLORS.index(color) % 2 :: 2]) if self.rules.teams else {color}

    def _end_turn(self):
        while not self.winners:
            self.seat = COLORS[(COLORS.index(self.seat) + 1) % 4]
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
        self.dice = []  # of this turn
        self.die = None  # waiting to be played
        on_their_way = [at for at in self.pieces[color] if at not in (-1, self.board.home)]
        self.is_trying = self.rules.yard_tries == 3 and not on_their_way
