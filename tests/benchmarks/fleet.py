"""What an action costs in all, where a game's four players are connected to four workers."""

import asyncio
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.connection import connect, post
from tests.benchmarks.costs import cost_of_playing
from tests.benchmarks.driver import create_games, table_of_an_app
from tests.benchmarks.figures import Figure
from tests.benchmarks.servers import new_key, on_a_core_apart, redis_total, worker_of
from tests.support.redis_groups import Cluster
from tests.support.redis_server import RedisServer
from tests.support.service import Service

WORKERS = 4
ROUNDS = 3
GAMES = 32
ACTIONS_A_ROUND = 200  # in each game
SEEKERS, SEATS_EACH = 16, 100
STORES = {"one Redis": RedisServer, "a cluster of three": Cluster}


def measure(quick):
    workers, *sizes = (1, 1, 1, 20) if quick else (WORKERS, ROUNDS, GAMES, ACTIONS_A_ROUND)
    for name, store in STORES.items():
        with _fleet(store, workers) as (services, redis, key):
            costs, kept = _play(services, redis, key, *sizes)
            seats = asyncio.run(_seats_a_second(services, 1 if quick else SEATS_EACH))
        yield Figure(f"{name}: workers' CPU an action", median(c.server for c in costs), "µs")
        yield Figure("  Redis's CPU an action", median(c.redis for c in costs), "µs")
        yield Figure("  Redis's memory an action", kept, "bytes")
        yield Figure("  seats given by one matchmaking pool", seats, "a second")


@contextmanager
def _fleet(store, workers):
    """Yields the services, their Redis and an app's key."""
    with ExitStack() as stack:
        directory = Path(stack.enter_context(TemporaryDirectory(prefix="ludo-benchmark-")))
        redis = stack.enter_context(store(directory, "--appendonly", "yes"))
        services = [stack.enter_context(Service("--redis-url", redis.url)) for _ in range(workers)]
        key = new_key(redis)
        with on_a_core_apart(*map(worker_of, services)):
            yield services, redis, key


def _play(services, redis, key, rounds, games, most):
    """Each round's cost, and the bytes that an action leaves in Redis."""
    urls = [service.url for service in services]

    def play_a_round():
        created = create_games(urls[0], games, table_of_an_app, key)
        return cost_of_playing(services, redis, created, listeners=urls, most=most)

    play_a_round()
    before = redis_total(redis, "used_memory")
    costs, played = zip(*(play_a_round() for _ in range(rounds)), strict=True)
    actions = sum(len(requests) for games_played in played for requests in games_played)
    return costs, (redis_total(redis, "used_memory") - before) / actions


async def _seats_a_second(services, each):
    """All ask of the same pool at once, so they race for its one waiting game."""

    async def seek(service):
        async with connect(service.url) as send:
            for _ in range(each):
                await send(post("/v1/matchmaking", {"seat_count": 4}))

    began = time.perf_counter()
    await asyncio.gather(*(seek(services[n % len(services)]) for n in range(SEEKERS)))
    return SEEKERS * each / (time.perf_counter() - began)
