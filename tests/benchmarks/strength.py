"""How often `medium` beats three `easy` bots. It needs no service, and repeats exactly."""

from math import sqrt
from random import Random

from ludo.bots import Level
from ludo.engine.color import COLORS
from ludo.engine.rules import Preset, Rules
from tests.benchmarks.figures import Figure
from tests.bots.playing import play_out
from tests.engine.matches import match_of

GAMES = 4000
TARGETS = {Preset.STANDARD: 70}


def measure(quick):
    games = len(COLORS) if quick else GAMES
    for preset in Preset:
        share = wins(Rules.resolve(preset), games, Random(0)) / games
        yield Figure(f"{preset}: medium wins", 100 * share, "%", at_least=TARGETS.get(preset))
        yield Figure("  95% interval, ±", 196 * sqrt(share * (1 - share) / games), "points")


def wins(rules, games, random):
    """Red always begins, and `medium` takes each seat in turn."""
    opening, won = match_of(rules, **dict.fromkeys(COLORS, ())), 0
    for number in range(games):
        seat = COLORS[number % len(COLORS)]
        levels = dict.fromkeys(COLORS, Level.EASY) | {seat: Level.MEDIUM}
        won += seat in play_out(opening, levels, random).winners()
    return won
