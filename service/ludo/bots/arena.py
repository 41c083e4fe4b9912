"""Plays bots against each other on the engine alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from ludo.bots import Level, choose
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.moves import Move
from ludo.engine.position import set_up
from ludo.engine.rules import Rules

Z_95 = 1.96

Bot = Level | Callable[[Match], Move]
Endings = Counter[frozenset[int]]  # games, by the places in `sides` of those who came first


class Contest(NamedTuple):
    rules: Rules
    bots: Sequence[Bot]  # clockwise
    seed: int

    @property
    def sides(self) -> list[Sequence[Bot]]:
        count = 2 if self.rules.teams else len(self.bots)
        return [self.bots[first::count] for first in range(count)]

    def seating(self, number: int) -> dict[Color, int]:
        """Each colour's place in `bots`. Red begins; the bots move round with each game."""
        count = len(self.bots)
        colors = self.rules.board.spread(count)[:count]
        return {color: (seat + number) % count for seat, color in enumerate(colors)}

    def play(self, number: int) -> Iterator[Match]:
        """A game depends only on the seed and its number, however the games are shared out."""
        bots = {color: self.bots[place] for color, place in self.seating(number).items()}
        opening = Match(self.rules, set_up(self.rules, bots, {})).start_turn(Color.RED)
        return play_out(opening, bots, Random(f"arena {self.seed} {number}"))

    def endings(self, numbers: range) -> Endings:
        endings: Endings = Counter()
        for number in numbers:
            *_, end = self.play(number)
            places = (self.seating(number)[color] for color in end.winners())
            endings[frozenset(place % len(self.sides) for place in places)] += 1
        return endings


def play_out(match: Match, bots: Mapping[Color, Bot], random: Random) -> Iterator[Match]:
    """Yields the match before each move, and last at its end."""
    while not match.winners():
        turn = match.current_turn
        if turn.over:
            match = match.start_turn(match.next_color())
        elif turn.legal_moves:
            yield match
            bot, luck = bots[turn.color], random.getrandbits(32)  # drawn for all, for the same dice
            match = match.move(choose(bot, match, luck) if isinstance(bot, Level) else bot(match))
        else:
            match = match.roll(random.randint(1, 6))
    yield match


class Tally(NamedTuple):
    wins: int
    ties: int
    credit: float  # its wins, and an equal part of each tie


def tally(side: int, endings: Endings) -> Tally:
    by_sharers: Counter[int] = Counter()
    for firsts, games in endings.items():
        if side in firsts:
            by_sharers[len(firsts)] += games
    credit = fsum(games / sharers for sharers, games in by_sharers.items())
    return Tally(by_sharers[1], by_sharers.total() - by_sharers[1], credit)


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which holds near 0 and 1 too."""
    centre = wins + Z_95**2 / 2
    spread = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return max(centre - spread, 0) / (games + Z_95**2), (centre + spread) / (games + Z_95**2)
