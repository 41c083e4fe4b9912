"""What a picture costs, and how long the largest holds up other requests."""

import asyncio
import time
from statistics import median

import httpx

from ludo.pictures.scene import RECENT_EVENTS
from tests.benchmarks.connection import connect
from tests.benchmarks.driver import time_reads
from tests.benchmarks.figures import Figure, delay_figures
from tests.benchmarks.servers import cpu_seconds, ludo_on_redis, worker_of
from tests.pictures.scenes import showcase, svg_of
from tests.support.client import Api

MEGABYTE = 1_000_000


def measure(quick):
    rounds, count = (1, 1) if quick else (5, 20)
    game = showcase()
    drawing = _cpu_ms(lambda: svg_of(game), time.process_time, rounds, 10 * count)
    yield Figure("Drawing an SVG", drawing, "ms", under=2)
    with ludo_on_redis() as (service, _):
        worker, api = worker_of(service), Api(service.url)
        table = api.create(seats=[{"name": name} for name in "ABCD"], test={"seed": "pictures"})
        while table.game["version"] < (10 if quick else 2 * RECENT_EVENTS):
            table.step()

        def cost(file, times):
            def fetch():
                api.http.get(f"{table.path}/{file}").raise_for_status()

            def cpu():
                return sum(map(cpu_seconds, [worker, *worker.children()]))

            return _cpu_ms(fetch, cpu, rounds, times)

        yield Figure("A request for one event", cost("events?limit=1", 10 * count), "ms")
        yield Figure("A request for an SVG", cost("board.svg", 10 * count), "ms", under=2)
        before = worker.memory_info().rss
        yield Figure("A request for a PNG", cost("board.png", count), "ms", under=50)
        yield Figure("  at the largest size", cost("board.png?size=1600", 1 if quick else 3), "ms")
        yield Figure("The worker grew by", (worker.memory_info().rss - before) / MEGABYTE, "MB")
        yield Figure("The renderer", worker.children()[0].memory_info().rss / MEGABYTE, "MB")
        delays = asyncio.run(_reads_beside_pngs(service.url, table, 0.05 if quick else 3))
        yield from delay_figures("A read beside the largest PNGs", delays)


def _cpu_ms(work, read_cpu, rounds, times):
    def once():
        began = read_cpu()
        for _ in range(times):
            work()
        return 1000 * (read_cpu() - began) / times

    work()
    return median(once() for _ in range(rounds))


async def _reads_beside_pngs(url, table, seconds):
    async with connect(url) as send, httpx.AsyncClient(timeout=30, trust_env=False) as http:
        reading = asyncio.create_task(time_reads(send, table.id, seconds))
        while not reading.done():
            (await http.get(f"{url}{table.path}/board.png?size=1600")).raise_for_status()
        return await reading
