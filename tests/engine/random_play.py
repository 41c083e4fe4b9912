"""Games in which each move is a uniform choice among the legal moves.

For a closer look than the tests take: python -m tests.engine.random_play GAMES
"""

import sys
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ludo.engine.rules import DiceRule, Opening, Preset, Rules
from tests.engine.matches import handed_on, opening_of


class Reference(NamedTuple):
    """Figures from a separate implementation of the rules."""

    rules: Rules
    mean_rolls: float
    sd_rolls: float
    wins: dict[str, float | None]  # per cent, in play order
    games: int = 200_000
    first_score: tuple[float, float] | None = None  # the first seat's: its mean and sd
    moves: tuple[float, float] | None = None  # in a game: their mean and sd


TWO, FOUR = dict.fromkeys(["red", "yellow"]), dict.fromkeys(["red", "green", "yellow", "blue"])
FIVE, SIX = FOUR | {"purple": None}, FOUR | {"purple": None, "orange": None}
TWO_DICE, STACKED = Rules(dice=DiceRule.TWO), Rules(dice=DiceRule.STACKED)
QUICK, POINTS = Rules.resolve(Preset.QUICK), Rules.resolve(Preset.POINTS)


REFERENCES = {
    "standard, four seats": Reference(
        Rules(), 394.4, 66.6, {"red": 25.6, "green": 25.2, "yellow": 25.0, "blue": 24.3}
    ),
    "standard, two seats": Reference(Rules(), 175.6, 25.1, {"red": 50.7, "yellow": 49.3}),
    "beads on the large board, two seats": Reference(
        Rules.resolve(Preset.BEADS, arm_length=6, opening=Opening.FIRST_SEAT),
        180.8,
        26.4,
        {"red": 50.7, "yellow": 49.3},
    ),
    "quick, two seats": Reference(QUICK, 103.6, 32.4, TWO, 10_000),
    "quick, four seats": Reference(QUICK, 144.7, 38.3, FOUR, 5000),
    "points, two seats": Reference(POINTS, 58.0, 3.6, TWO, 10_000, (94.3, 19.8)),
    "points, four seats": Reference(POINTS, 127.0, 6.5, FOUR, 4000, (63.2, 27.3)),
    "capture_to_go_home, two seats": Reference(
        Rules.resolve(capture_to_go_home=True), 198.4, 35.8, TWO, 3000
    ),
    "five arms": Reference(Rules(arms=5), 645.9, 112.9, FIVE, 1500, moves=(571.4, 102.6)),
    "six arms": Reference(Rules(arms=6), 1002.2, 187.3, SIX, 1500, moves=(903.2, 170.7)),
    "quick, six arms": Reference(
        Rules.resolve(Preset.QUICK, arms=6), 319.4, 85.5, SIX, 3000, moves=(309.3, 81.6)
    ),
    "two dice, two seats": Reference(TWO_DICE, 172.7, 25.1, TWO, 4000, moves=(150.8, 20.4)),
    "two dice, four seats": Reference(TWO_DICE, 385.1, 69.5, FOUR, 2000, moves=(334.5, 61.7)),
    "stacked, two seats": Reference(STACKED, 176.9, 26.3, TWO, 4000, moves=(151.7, 21.0)),
    "stacked, four seats": Reference(STACKED, 392.9, 67.7, FOUR, 2000, moves=(333.6, 59.0)),
}


class Comparison(NamedTuple):
    figure: str
    seen: float
    expected: float
    standard_error: float  # of the difference

    @property
    def errors_off(self):
        return (self.seen - self.expected) / self.standard_error


def play_game(match, random):
    """The numbers of dice thrown and of moves made, and the match at its end."""
    rolls = moves = 0
    while not match.winners():
        if match.turn.legal_moves:
            match, moves = match.move(random.choice(match.turn.legal_moves)), moves + 1
        else:
            match, rolls = match.roll(random.randint(1, 6)), rolls + 1
        match = match if match.winners() else handed_on(match)
    return rolls, moves, match


def compare(reference, games):
    random = Random(games)
    opening = opening_of(reference.rules, reference.wins)
    rolls, moves, ends = zip(*(play_game(opening, random) for _ in range(games)), strict=True)
    scale = sqrt(1 / games + 1 / reference.games)
    yield from _mean_and_sd("rolls", rolls, reference.mean_rolls, reference.sd_rolls, scale)
    if reference.moves:
        yield from _mean_and_sd("moves", moves, *reference.moves, scale)
    if reference.first_score:
        scores = [end.score(opening.turn.color) for end in ends]
        yield from _mean_and_sd("score", scores, *reference.first_score, scale)
    wins = Counter(end.winners()[0] for end in ends)
    for color, share in reference.wins.items():
        if share:
            seen = 100 * wins[color] / games
            yield Comparison(f"{color} wins, %", seen, share, sqrt(share * (100 - share)) * scale)


def _mean_and_sd(name, values, expected_mean, expected_sd, scale):
    mean, sd, error = fmean(values), stdev(values), expected_sd * scale
    kurtosis = fmean(((value - mean) / sd) ** 4 for value in values)
    yield Comparison(f"mean {name}", mean, expected_mean, error)
    yield Comparison(f"sd of {name}", sd, expected_sd, error * sqrt(kurtosis - 1) / 2)


if __name__ == "__main__":
    for name, reference in REFERENCES.items():
        print(name)
        for row in compare(reference, int(sys.argv[1])):
            off = f"{row.errors_off:+.1f} standard errors of {row.standard_error:.1f}"
            print(f"  {row.figure:15}{row.seen:6.1f} against {row.expected:5.1f}, {off}")
