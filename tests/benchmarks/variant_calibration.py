"""How true `win_chance` is on five and six arms and with a hand of dice, as in `calibration`."""

from dataclasses import replace
from itertools import count, islice
from multiprocessing import Pool
from random import Random

from ludo.bots.hard.calibrated import changes
from ludo.bots.hard.networks import NetworkName
from ludo.engine.rules import DiceRule, Preset
from tests.benchmarks.calibration import HOUSE_INTERVAL, MOST_GAMES, figures, has_chances, opening

TABLES = [
    (6, {"arms": 6}),
    (5, {"arms": 5}),
    (3, {"arms": 6}),
    (2, {"arms": 6}),
    *((seats, {"dice": dice}) for dice in (DiceRule.TWO, DiceRule.STACKED) for seats in (4, 2)),
    *((6, {"arms": 6, "dice": dice}) for dice in (DiceRule.TWO, DiceRule.STACKED)),
]
MIXES = 6  # for each network


def measure(quick):
    import numba

    numba.config.DISABLE_JIT = quick
    if quick:
        match = opening(Preset.POINTS, 2, rounds=1, pieces=1, dice=DiceRule.STACKED)
        yield from figures(match, interval=100, batch=1)
        return
    presets = (opening(preset, seats, **options) for preset in Preset for seats, options in TABLES)
    jobs = [*map(job, filter(has_chances, presets)), *map(job, mixed_games())]
    with Pool() as pool:
        for rows in pool.starmap(figures, jobs, chunksize=1):
            yield from rows


def job(match):
    """A game of stacked sixes on a large board takes most of a second."""
    is_slow = match.rules.stacks_sixes and match.rules.arms > 4
    return match, HOUSE_INTERVAL, 400 if is_slow else MOST_GAMES


def mixed_games():
    """With house rules as the trainer draws them, and any dice."""
    from scripts.training.games import new_game

    def draw(network, number):
        random = Random(f"variant {number}")
        match = new_game(network, random, house_share=1)
        dice = random.choice([*DiceRule][not network.is_large :])
        return match._replace(rules=replace(match.rules, dice=dice))

    def is_wanted(match):
        rules = match.rules
        is_possible = rules.three_sixes_forfeit or not rules.stacks_sixes
        return is_possible and changes(rules.preset, rules) and has_chances(match)

    for network in NetworkName:
        if network not in (NetworkName.BEADS, NetworkName.LARGE_POINTS):  # which would have none
            yield from islice(filter(is_wanted, (draw(network, n) for n in count())), MIXES)
