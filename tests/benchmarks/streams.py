"""What idle streams cost one worker. Each is on a game of its own, which is the dearest case."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial

from ludo.server.capacity import reserve_connections
from tests.benchmarks.connection import connect, listen, post
from tests.benchmarks.driver import next_action, time_reads
from tests.benchmarks.figures import Figure, delay_figures
from tests.benchmarks.servers import cpu_meter, ludo_on_redis, worker_cpu_seconds, worker_megabytes

STREAMS = 10_000
HOLD_SECONDS = 30  # several heartbeats and rechecks
OPENING_AT_ONCE = 20


def measure(quick):
    count, seconds = (OPENING_AT_ONCE, 0.1) if quick else (STREAMS, HOLD_SECONDS)
    if reserve_connections() < count:
        raise RuntimeError(f"{count} streams need a higher `ulimit -Hn`")
    with ludo_on_redis() as (service, _):
        return asyncio.run(_hold(service, count, seconds))


async def _hold(service, count, seconds):
    async with AsyncExitStack() as stack, connect(service.url) as send:
        games = [await send(post("/v1/games", {})) for _ in range(count)]
        before = worker_megabytes(service)
        streams = []
        for start in range(0, count, OPENING_AT_ONCE):
            batch = games[start : start + OPENING_AT_ONCE]
            opening = (listen(service.url, created["game"]["id"]) for created in batch)
            streams += await asyncio.gather(*map(stack.enter_async_context, opening))

        cpu = cpu_meter(partial(worker_cpu_seconds, service))
        await asyncio.sleep(seconds)
        idle_cpu = cpu()
        delays = await time_reads(send, games[0]["game"]["id"], seconds)
        holding = worker_megabytes(service)

        for created, receive in zip(games, streams, strict=True):
            reply = await send(next_action(created["game"], created["seat_tokens"]))
            if (await receive())["events"] != reply["events"]:
                raise RuntimeError("a stream did not bring its game's roll")
        return [
            Figure("worker's memory with no streams", before, "MB"),
            Figure(f"  with {count:,} idle", holding, "MB", under=350),
            Figure("  once each has carried a roll", worker_megabytes(service), "MB", under=350),
            Figure("worker's CPU while they idle", idle_cpu, "%"),
            *delay_figures("a read meanwhile", delays),
            Figure("from SIGTERM to exit, with all open", _seconds_to_stop(service), "s", under=5),
        ]


def _seconds_to_stop(service):
    """It blocks the event loop, so no client helps by hanging up."""
    began = time.monotonic()
    if service.stop() != 0:
        raise RuntimeError(f"the service did not stop cleanly:\n{service.output()[-2000:]}")
    return time.monotonic() - began
