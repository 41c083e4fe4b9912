"""How late clocks fire, with nobody connected."""

import asyncio
import time
from datetime import datetime

from tests.benchmarks.connection import connect, get, post
from tests.benchmarks.figures import Figure, delay_figures
from tests.benchmarks.servers import ludo_on_redis
from tests.benchmarks.slow_link import slow_link
from tests.support.service import Service

DEADLINES = 1000
SPREAD_SECONDS = 10
GRACE_SECONDS = 2
GIVE_UP_SECONDS = 60
TOGETHER, ROUND_TRIP_MS = 100, 100


def measure(quick):
    count, spread, grace = (5, 0, 0) if quick else (DEADLINES, SPREAD_SECONDS, GRACE_SECONDS)
    with ludo_on_redis() as (service, redis):
        deadlines, late = asyncio.run(_run(service.url, count, spread, grace))
        yield Figure("first deadline to last", max(deadlines) - min(deadlines), "s")
        yield Figure("least lateness", min(late) * 1000, "ms", at_least=0)
        yield from delay_figures("lateness", late, longest_at_most=1000)
        service.kill()
        yield from _over_a_slow_link(redis, *((3, 2, 1) if quick else (TOGETHER, ROUND_TRIP_MS, 5)))


def _over_a_slow_link(redis, count, round_trip_ms, seconds):
    """The games are created at once, so their clocks run out together."""

    async def create(url):
        async with connect(url) as send:
            return await create_with_clock(send, seconds)

    async def run(url):
        games = await asyncio.gather(*(create(url) for _ in range(count)))
        await asyncio.sleep(seconds)
        async with connect(url) as send:
            return list(map(_deadline, games)), [await lateness(send, game) for game in games]

    with slow_link(redis.port, round_trip_ms / 1000) as url, Service("--redis-url", url) as service:
        deadlines, late = asyncio.run(run(service.url))
    name = f"{round_trip_ms} ms from Redis: first deadline to last"
    yield Figure(name, max(deadlines) - min(deadlines), "s")
    yield from delay_figures("  lateness", late, longest_at_most=5000)


async def _run(url, count, spread, grace):
    async with connect(url) as send:
        games, start = [], time.monotonic()
        for index in range(count):
            await asyncio.sleep(start + spread * index / count - time.monotonic())
            games.append(await create_with_clock(send, spread + 1))
        await asyncio.sleep(spread + 1 + grace)
        return list(map(_deadline, games)), [await lateness(send, game) for game in games]


async def create_with_clock(send, seconds):
    """A game that will have exactly one timeout, since that ends it."""
    body = {"seats": [{}, {}], "clock": {"seconds": seconds, "max_timeouts": 1}}
    return (await send(post("/v1/games", body)))["game"]


async def lateness(send, game):
    """Both times are Redis's. Reading a game never fires its clock."""
    path = f"/v1/games/{game['id']}/events?after={game['version']}&wait=10"
    async with asyncio.timeout(GIVE_UP_SECONDS):
        while not (events := (await send(get(path)))["events"]):
            pass
    [fired] = [event["at"] for event in events if event["type"] == "timed_out"]
    return _seconds(fired) - _deadline(game)


def _deadline(game):
    return _seconds(game["turn"]["deadline"])


def _seconds(timestamp):
    return datetime.fromisoformat(timestamp).timestamp()
