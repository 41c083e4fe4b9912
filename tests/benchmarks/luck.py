"""Whether reviews tell luck from skill, over many classic games of bots."""

from itertools import combinations
from math import hypot, sqrt
from multiprocessing import Pool
from statistics import NormalDist, fmean, stdev

from ludo.bots import Level
from ludo.engine.rules import STANDARD, Preset, Rules
from tests.benchmarks.figures import Figure
from tests.review.games import left_over, reviewed_seats

GAMES = 2000
LEVELS, COLORS = list(Level), STANDARD.board.colors


def measure(quick):
    games, rules = (9, Rules.resolve(Preset.POINTS, rounds=2)) if quick else (GAMES, STANDARD)
    tables = [levels_of(number) for number in range(games)]
    with Pool() as pool:
        mixed = pool.starmap(reviewed_seats, [(t, n, rules) for n, t in enumerate(tables)])
        duels = pool.starmap(reviewed_seats, [([Level.HARD] * 2, n, rules) for n in range(games)])

    def values(name, colors=COLORS, levels=LEVELS):
        """One for each game that has such seats, since a game's seats are not independent."""
        by_game = (
            [s[name] for s, at in zip(*game, strict=True) if s["color"] in colors and at in levels]
            for game in zip(mixed, tables, strict=True)
        )
        return [fmean(found) for found in by_game if found]

    for color in COLORS:
        yield from zero_figures(f"Mean luck of {color}", values("luck", colors=[color]))
    for level in LEVELS:
        yield from zero_figures(f"Mean luck of {level}", values("luck", levels=[level]))
    gaps = [
        abs(fmean(one) - fmean(other)) / hypot(error_of(one), error_of(other))
        for color in COLORS
        for one, other in combinations((values("luck", [color], [at]) for at in LEVELS), 2)
    ]
    by_chance = round(NormalDist().inv_cdf(1 - 0.025 / len(gaps)), 2)  # in 19 runs of 20
    yield Figure("Widest gap between levels in a seat", max(gaps), "errors", under=by_chance)
    for level in LEVELS:
        lost = values("chance_lost", levels=[level])
        yield Figure(f"Mean chance lost by {level}", 100 * fmean(lost), "points")
        yield Figure("  95% interval, ±", 196 * error_of(lost), "points")

    rest = [left_over(red) for red, _ in duels]
    yield Figure("Two hard bots: mean left over", 100 * fmean(rest), "points")
    yield Figure("  95% interval, ±", 196 * error_of(rest), "points")
    yield Figure("  mean size", 100 * fmean(map(abs, rest)), "points")
    explained = 1 - (stdev(rest) / stdev(red["final_chance"] for red, _ in duels)) ** 2
    yield Figure("  of the result's variance, luck explains", 100 * explained, "%")


def levels_of(number):
    """Every way to fill four seats comes up once in 81 games, and each seat changes at once."""
    return [LEVELS[(number + number // 3**seat * bool(seat)) % 3] for seat in range(4)]


def zero_figures(name, values):
    interval = round(196 * error_of(values), 2)
    yield Figure(name, 100 * fmean(values), "points")
    yield Figure("  its size, against its interval", 100 * abs(fmean(values)), under=interval)


def error_of(values):
    return stdev(values) / sqrt(len(values))
