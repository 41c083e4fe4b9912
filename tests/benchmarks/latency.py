"""From sending a roll or a move to one service, to its arrival on a stream from another."""

import asyncio
import time
from contextlib import AsyncExitStack

from tests.benchmarks.connection import connect, listen, post
from tests.benchmarks.driver import next_action
from tests.benchmarks.figures import delay_figures
from tests.benchmarks.servers import ludo_on_redis
from tests.support.service import Service

ACTIONS = 2000
LISTENERS = 4
PAUSE_SECONDS = 0.01


def measure(quick):
    with ludo_on_redis() as (service, redis), Service("--redis-url", redis.url) as other:
        delays = []
        while (left := (5 if quick else ACTIONS) - len(delays)) > 0:
            delays += asyncio.run(_play_a_game(service.url, other.url, left))
    return delay_figures("action to its last listener", delays, p99_under=10)


async def _play_a_game(url, listeners_url, most_actions):
    async with AsyncExitStack() as stack, connect(url) as send:
        created = await send(post("/v1/games", {}))
        game, delays = created["game"], []
        streams = [
            await stack.enter_async_context(listen(listeners_url, game["id"]))
            for _ in range(LISTENERS)
        ]
        while game["status"] == "active" and len(delays) < most_actions:
            await asyncio.sleep(PAUSE_SECONDS)
            request = next_action(game, created["seat_tokens"])
            start = time.perf_counter()
            replying = asyncio.create_task(send(request))
            messages = [await receive() for receive in streams]
            delays.append(time.perf_counter() - start)
            reply = await replying
            if any(message["events"] != reply["events"] for message in messages):
                raise RuntimeError("a stream did not bring the action's events")
            game = reply["game"]
        return delays
