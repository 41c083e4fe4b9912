"""What a worker costs when it has nothing to do but look for timers, beside the release."""

import asyncio
import time
from functools import partial

from tests.benchmarks.connection import connect
from tests.benchmarks.deadlines import create_with_clock, lateness
from tests.benchmarks.driver import create_games
from tests.benchmarks.figures import Figure
from tests.benchmarks.release import released_source
from tests.benchmarks.servers import (
    cpu_meter,
    ludo_on_redis,
    redis_cpu_seconds,
    redis_total,
    worker_cpu_seconds,
)
from tests.support.service import Service

SECONDS = 30
ORPHANS = 200


def measure(quick):
    commands, worker_cpu, redis_cpu = _at_rest(quick)
    yield Figure("an idle worker's commands", commands, "a second", at_most=100)
    yield Figure("  its CPU", worker_cpu, "%", under=2)
    yield Figure("  Redis's CPU", redis_cpu, "%")
    if quick:
        return
    with released_source() as source:
        if source:
            yield Figure(
                "the release's commands", _at_rest(quick, PYTHONPATH=source)[0], "a second"
            )
    yield Figure("a dead worker's latest timer", _takeover(), "s late", at_most=5)


def _at_rest(quick, **env):
    """Commands are counted as Redis does, which includes those within scripts."""
    with ludo_on_redis(**env) as (service, redis):
        # So that the worker has finished starting, and every shard has a timer.
        create_games(service.url, 1 if quick else 300, lambda: {"clock": {"seconds": 3600}})
        counted = partial(redis_total, redis, "total_commands_processed")
        worker_cpu = cpu_meter(partial(worker_cpu_seconds, service))
        redis_cpu = cpu_meter(partial(redis_cpu_seconds, redis))
        before, seconds = counted(), 0.1 if quick else SECONDS
        time.sleep(seconds)
        return (counted() - before - 1) / seconds, worker_cpu(), redis_cpu()


def _takeover():
    """Of one-second clocks, set by a worker that is killed at once."""

    async def run(doomed, survivor):
        async with connect(doomed.url) as send:
            games = [await create_with_clock(send, 1) for _ in range(ORPHANS)]
        doomed.kill()
        async with connect(survivor.url) as send:
            return max([await lateness(send, game) for game in games])

    with ludo_on_redis() as (survivor, redis), Service("--redis-url", redis.url) as doomed:
        return asyncio.run(run(doomed, survivor))
