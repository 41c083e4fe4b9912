"""How true `win_chance` is, in self-play on the trainer's compiled rules with the shipped weights.

Chances are compared with each game's result less the luck that followed them. Luck averages zero,
so that has the same mean as the result, and a small part of its noise.
"""

from contextlib import suppress
from importlib.resources import files
from itertools import count, islice
from multiprocessing import Pool
from random import Random

from ludo.bots import Level, horizon
from ludo.bots.arena import Contest
from ludo.bots.hard.calibrated import MOST_ROUNDS_LEFT, changes, uncalibrated
from ludo.bots.hard.house_rules import HOUSE_RULES
from ludo.bots.hard.networks import NetworkName, network_of
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.position import set_up
from ludo.engine.rules import STANDARD, ImpossibleRules, Preset, Rules
from tests.benchmarks.figures import Figure

BATCH, MOST_GAMES = 100, 3000
# Games are added until every band's interval is this narrow, or half as wide if the gap is close.
PRESET_INTERVAL, HOUSE_INTERVAL, CLOSE = 0.5, 1.5, 2.5
MIXES = 12  # for each network


def measure(quick):
    import numba

    numba.config.DISABLE_JIT = quick  # compiling takes longer than one short game
    if quick:
        yield from figures(opening(Preset.POINTS, 2, rounds=1), interval=100, batch=1)
        return
    presets = [opening(preset, seats) for preset in Preset for seats in (4, 3, 2)]
    others = [*filter(has_chances, house_games()), *mixed_games()]
    jobs = [(match, PRESET_INTERVAL) for match in presets]
    jobs += [(match, HOUSE_INTERVAL) for match in others]
    with Pool() as pool:
        for rows in pool.starmap(figures, jobs, chunksize=1):
            yield from rows


def has_chances(match):
    return not uncalibrated(match.rules, horizon.rounds_left(match))


def house_games():
    """Each preset with one change, with four seats and with two."""
    for preset in Preset:
        base = Rules.resolve(preset)
        variants = [{"pieces": number} for number in (1, 2, 3)]
        variants += [{"rounds": number} for number in (12, 40, MOST_ROUNDS_LEFT)]
        for option, value in HOUSE_RULES:
            if option == "spare_pieces":
                variants.append({"pieces_to_win": 4 - value})
            else:
                other = getattr(STANDARD, option) if getattr(base, option) == value else value
                variants.append({option: other, "teams": option in ("teams", "partner_plays_on")})
        for change in variants:
            for seats in (4,) if change.get("teams") else (4, 2):
                with suppress(ImpossibleRules):
                    if (match := opening(preset, seats, **change)).rules != base:
                        yield match


def mixed_games():
    """Drawn as the trainer draws them, of those with several changes."""
    from scripts.training.games import new_game

    for preset in Preset:
        games = (
            new_game(NetworkName(preset), Random(f"mix {number}"), house_share=1)
            for number in count()
        )
        mixes = {}
        for game in filter(has_chances, games):
            if len(changes(game.rules.preset, game.rules)) > 1:
                mixes[game.rules] = game
            if len(mixes) == MIXES:
                break
        yield from mixes.values()


def opening(preset, seats, **options):
    rules = Rules.resolve(preset, **options)
    colors = Contest(rules, [Level.HARD] * seats, seed=0).seating(0)
    return Match(rules, set_up(rules, colors, {})).start_turn(Color.RED)


def name_of(match):
    rules, seats = match.rules, len(match.position.seated())
    options = [o for o in ("arms", "dice", "pieces") if getattr(rules, o) != getattr(STANDARD, o)]
    options += changes(rules.preset, rules)
    told = [f"{option} {getattr(rules, option)}" for option in options]
    return ", ".join([rules.preset, *told, f"{seats} seats"])


def figures(match, interval, most_games=MOST_GAMES, batch=BATCH):
    import numpy as np

    games, tallied, widest, worst = tallies(match), [], np.inf, 0
    while widest > interval / (1 + (worst > CLOSE)) and len(tallied) < most_games:
        tallied += islice(games, batch)
        counts, excess = np.array(tallied).transpose(1, 0, 2)  # each by game and band
        totals = counts.sum(axis=0).clip(min=1)
        gaps = excess.sum(axis=0) / totals
        # A game's chances share one result, so the noise is reckoned between games.
        widest = 196 * (np.sqrt(((excess - gaps * counts) ** 2).sum(axis=0)) / totals).max()
        worst = 100 * abs(gaps).max()
    return [
        Figure(f"{name_of(match)}: worst band", worst, "points", at_most=3),
        Figure(f"  widest 95% interval in {len(tallied):,} games, ±", widest, "points"),
    ]


def tallies(match):
    """For each game, by band: how many chances fell in it, and by how much they were too high."""
    import numpy as np

    from scripts.training.selfplay import play, setting_of

    with np.load(files("ludo.bots.hard") / "weights" / network_of(match).file) as saved:
        weights = saved["weights"].astype(np.float32)
    setting, start = setting_of(match)
    seated = [color.arm for color, _ in match.position.seated()]
    for seed in count():
        game = play(weights, *setting, start, np.zeros(match.rules.arms), seed)
        # A chance, less the errors that follow it, is the result less the luck that follows it.
        excess = game.errors[::-1].cumsum(axis=0)[::-1][:, seated].ravel()
        bands = (10 * game.chances[:-1, seated].ravel()).astype(int).clip(max=9)
        yield np.bincount(bands, minlength=10), np.bincount(bands, excess, minlength=10)
