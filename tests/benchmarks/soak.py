"""A worker's memory over ten minutes of an app's whole games, played flat out with listeners."""

import asyncio
import time

from tests.benchmarks.connection import connect, post
from tests.benchmarks.driver import play, table_of_an_app
from tests.benchmarks.figures import Figure
from tests.benchmarks.filling import filled_site
from tests.benchmarks.servers import worker_megabytes

MINUTES = 10
WARM_MINUTES = 2  # in which the bounded caches fill
TABLES = 16
LISTENERS = 4
FLAT = 1.02


def measure(quick):
    minute, tables, most = (0.05, 1, 20) if quick else (60, TABLES, None)
    with filled_site(0) as site:
        samples, lengths = asyncio.run(_soak(site, minute, tables, most))
    yield Figure("games played", len(lengths))
    yield Figure("actions", sum(lengths))
    for number, megabytes in enumerate(samples):
        yield Figure(f"worker's memory at minute {number}", megabytes, "MB")
    growth = max(samples[WARM_MINUTES:]) / samples[WARM_MINUTES]
    yield Figure(f"the most, over that at minute {WARM_MINUTES}", growth, "times", at_most=FLAT)


async def _soak(site, minute, tables, most):
    url, until = site.service.url, time.monotonic() + MINUTES * minute
    samples, lengths = [worker_megabytes(site.service)], []

    async def play_on():
        while time.monotonic() < until:
            async with connect(url) as send:
                created = await send(post("/v1/games", table_of_an_app(), site.key))
                lengths.append(len(await play(send, created, [url] * LISTENERS, most)))

    async def watch():
        for _ in range(MINUTES):
            await asyncio.sleep(minute)
            samples.append(worker_megabytes(site.service))

    await asyncio.gather(watch(), *(play_on() for _ in range(tables)))
    return samples, lengths
