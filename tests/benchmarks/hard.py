"""The `hard` bot: how true its win chances are, and what it costs in time and memory."""

import time
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from ludo.bots import Level, choose
from ludo.bots.arena import Contest
from ludo.bots.hard import win_chances
from ludo.engine.moves import is_forced
from ludo.engine.rules import Preset, Rules
from tests.benchmarks.figures import Figure
from tests.support.client import Api
from tests.support.redis_server import RedisServer
from tests.support.service import Service

CALIBRATION_GAMES, ENGINE_GAMES = 10_000, 2000
TIMED_GAMES = 20


def measure(quick):
    for preset in Preset:
        yield decision_time(preset, 1 if quick else TIMED_GAMES)
    yield added_memory()
    for preset in Preset:
        for seats in (4, 2):
            yield from calibration(preset, seats, quick)


def decision_time(preset, games):
    contest = Contest(Rules.resolve(preset), [Level.HARD] * 4, seed=0)
    met = [match for number in range(games) for match in list(contest.play(number))[:-1]]
    choices = [match for match in met if not is_forced(match.turn.legal_moves)]
    started = time.process_time()
    for match in choices:
        choose(Level.HARD, match, 0)
    mean = (time.process_time() - started) / len(choices)
    return Figure(f"{preset}: CPU a decision", mean * 1000, "ms", under=2)


def added_memory():
    """A worker plays `medium` first, so that only what `hard` adds is counted."""
    with (
        TemporaryDirectory() as folder,
        RedisServer(Path(folder)) as redis,
        Service("--redis-url", redis.url, "--workers", "1") as service,
    ):
        api, resident = Api(service.url), []
        for level in (Level.MEDIUM, Level.HARD):
            for preset in Preset:
                seats = [{"kind": "bot", "level": level}] * 4
                api.create(seats=seats, rules={"preset": preset}, test={"seed": "memory"})
            [worker] = psutil.Process(service.pid).children()
            resident.append(worker.memory_info().rss)
    return Figure("added to a worker", (resident[1] - resident[0]) / 1e6, "MB", under=40)


def calibration(preset, seats, quick):
    import numpy as np

    tallies = compiled_tallies if preset in (Preset.STANDARD, Preset.BEADS) else engine_tallies
    games = np.array(tallies(preset, seats, range(1 if quick else CALIBRATION_GAMES), quick))
    counts, expected, won = games.transpose(1, 0, 2)  # each by game and tenth
    totals = counts.sum(axis=0).clip(min=1)
    gaps = (won - expected).sum(axis=0) / totals
    # A game's chances share one result, so the noise is reckoned between games.
    errors = np.sqrt(((won - expected - gaps * counts) ** 2).sum(axis=0)) / totals
    yield Figure(
        f"{preset}, {seats} seats: worst tenth", 100 * abs(gaps).max(), "points", at_most=3
    )
    yield Figure("  widest 95% interval, ±", 196 * errors.max(), "points")


def compiled_tallies(preset, seats, seeds, quick):
    import numba
    import numpy as np

    numba.config.DISABLE_JIT = quick  # compiling takes longer than one short game
    from scripts.training.board import terms_of
    from scripts.training.calibration import tally
    from scripts.training.inputs import inputs_for

    with np.load(files("ludo.bots.hard") / "weights" / f"{preset}.npz") as saved:
        weights = saved["weights"].astype(np.float32)
    inputs, terms = inputs_for(preset), terms_of(preset)
    start = np.full((4, 4), -1, np.int8)
    if quick:
        start[:] = [terms.home - 8, *[terms.home] * 3]
    return [tally(weights, inputs, terms, start, seats, seed) for seed in seeds]


def engine_tallies(preset, seats, seeds, _):
    """As `tally` does, but from the mover's own `win_chance`, on fewer games."""
    contest, games = Contest(Rules.resolve(preset), [Level.HARD] * seats, seed=0), []
    for number in seeds[:ENGINE_GAMES]:
        *played, end = contest.play(number)
        games.append(tally := [[0] * 10 for _ in range(3)])
        for match in played:
            chance, winners = max(win_chances(match)), end.winners()
            for row, value in zip(
                tally, (1, chance, (match.turn.color in winners) / len(winners)), strict=True
            ):
                row[min(int(chance * 10), 9)] += value
    return games
