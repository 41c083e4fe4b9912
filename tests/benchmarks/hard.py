"""The `hard` bot: what it costs in time and memory."""

import time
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


def measure(quick):
    for preset in Preset:
        yield decision_time(preset, 1 if quick else TIMED_GAMES)
    yield added_memory()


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
