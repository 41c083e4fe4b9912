"""The `hard` bot: what it costs in time and memory."""

import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from ludo.bots import Level, choose
from ludo.bots.arena import Contest
from ludo.engine.moves import is_forced
from ludo.engine.rules import Preset, Rules
from tests.benchmarks.figures import Figure
from tests.support.client import Api
from tests.support.redis_server import RedisServer
from tests.support.service import Service

TIMED_GAMES = 20
VARIANTS = {"six seats": {"arms": 6}, "two dice": {"dice": "two"}, "stacked": {"dice": "stacked"}}


def measure(quick):
    for preset in Preset:
        yield decision_time(preset, Rules.resolve(preset), 1 if quick else TIMED_GAMES)
    for name, options in VARIANTS.items():
        rules = Rules.resolve(Preset.QUICK if quick else Preset.STANDARD, **options)
        yield decision_time(name, rules, 1 if quick else TIMED_GAMES, under=5)
    yield added_memory(4)
    if not quick:
        yield added_memory(4, 5, 6)


def decision_time(name, rules, games, under=2):
    contest = Contest(rules, [Level.HARD] * rules.arms, seed=0)
    met = [match for number in range(games) for match in list(contest.play(number))[:-1]]
    choices = [match for match in met if not is_forced(match.turn.legal_moves)]
    started = time.process_time()
    for match in choices:
        choose(Level.HARD, match, 0)
    mean = (time.process_time() - started) / len(choices)
    return Figure(f"{name}: CPU a decision", mean * 1000, "ms", under=under)


def added_memory(*arms):
    """A worker plays `medium` first, so that only what `hard` adds is counted."""
    with (
        TemporaryDirectory() as folder,
        RedisServer(Path(folder)) as redis,
        Service("--redis-url", redis.url, "--workers", "1") as service,
    ):
        api, resident = Api(service.url), []
        for level in (Level.MEDIUM, Level.HARD):
            for preset, count in product(Preset, arms):
                seats = [{"kind": "bot", "level": level}] * count
                api.create(seats=seats, rules={"preset": preset}, test={"seed": "memory"})
            [worker] = psutil.Process(service.pid).children()
            resident.append(worker.memory_info().rss)
    added = (resident[1] - resident[0]) / 1e6
    if len(arms) > 1:
        return Figure("  with five and six seats too", added, "MB")
    return Figure("added to a worker", added, "MB", under=40)
