"""Games in which each move is a uniform choice among the legal pieces.

For a closer look than the tests take: python -m tests.engine.random_play GAMES
"""

import sys
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ludo.engine.rules import Opening, Preset, Rules
from tests.engine.matches import handed_on, match_of

REFERENCE_GAMES = 200_000


class Reference(NamedTuple):
    """Figures from a separate implementation of the rules."""

    rules: Rules
    mean_rolls: float
    sd_rolls: float
    wins: dict[str, float]  # per cent, in play order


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
    """The number of rolls, and the winner."""
    rolls = 0
    while not match.winners():
        match, rolls = match.roll(random.randint(1, 6)), rolls + 1
        if match.turn.legal_moves:
            match = match.move(random.choice(match.turn.legal_moves))
        match = handed_on(match)
    return rolls, match.winners()[0]


def compare(reference, games):
    random = Random(games)
    opening = match_of(reference.rules, **dict.fromkeys(reference.wins, ()))
    rolls, winners = zip(*(play_game(opening, random) for _ in range(games)), strict=True)
    mean, sd, wins = fmean(rolls), stdev(rolls), Counter(winners)
    kurtosis = fmean(((count - mean) / sd) ** 4 for count in rolls)
    scale = sqrt(1 / games + 1 / REFERENCE_GAMES)
    error = reference.sd_rolls * scale
    yield Comparison("mean rolls", mean, reference.mean_rolls, error)
    yield Comparison("sd of rolls", sd, reference.sd_rolls, error * sqrt(kurtosis - 1) / 2)
    for color, share in reference.wins.items():
        seen = 100 * wins[color] / games
        yield Comparison(f"{color} wins, %", seen, share, sqrt(share * (100 - share)) * scale)


if __name__ == "__main__":
    for name, reference in REFERENCES.items():
        print(name)
        for row in compare(reference, int(sys.argv[1])):
            off = f"{row.errors_off:+.1f} standard errors"
            print(f"  {row.figure:15}{row.seen:6.1f} against {row.expected:5.1f}, {off}")
