"""One worker's top rate, its delays at half of that, and what it does when asked for more."""

import asyncio
import gc
import random
import time
from collections import deque
from contextlib import AsyncExitStack
from statistics import mean, median
from typing import NamedTuple

from ludo.server.capacity import reserve_connections
from tests.benchmarks.connection import Refused, connect, post
from tests.benchmarks.driver import next_action
from tests.benchmarks.figures import Figure, delay_figures
from tests.benchmarks.servers import ludo_on_redis, on_a_core_apart, worker_of

TABLES = 4000  # each has one action in flight at most, so this bounds the queue that can be seen
FLAT_OUT_TABLES = 64
ROUNDS = 7
SECONDS = 6  # at each lower rate, in each round
OVERLOADS = (1.5, 2)  # times the top rate
NOT_GROWING = 1.5


class Answer(NamedTuple):
    delay: float  # from when it was due to be sent, so that a late driver hides nothing
    is_served: bool


def measure(quick):
    count, rounds, seconds = (200, 1, 0.1) if quick else (TABLES, ROUNDS, SECONDS)
    reserve_connections()
    gc.disable()  # the driver's pauses would be taken for the service's
    try:
        with ludo_on_redis() as (service, _), on_a_core_apart(worker_of(service)):
            return asyncio.run(_measure(service.url, count, rounds, seconds))
    finally:
        gc.enable()


async def _measure(url, count, rounds, seconds):
    async with AsyncExitStack() as stack:
        tables = deque()
        for _ in range(count):
            send = await stack.enter_async_context(connect(url))
            tables.append((send, await send(post("/v1/games", {}))))

        tops, calm, calmer = [], [], []
        for _ in range(rounds):
            tops.append(await _top_rate(tables, seconds / 2))
            calm += await _arrivals(tables, tops[-1] / 2, seconds)
            calmer += await _arrivals(tables, tops[-1] / 3, seconds)
        figures = [
            Figure("top rate", median(tops), "a second"),
            *delay_figures("at half of it", [answer.delay for answer in calm], p99_under=25),
            Figure("  refused", sum(not answer.is_served for answer in calm), at_most=0),
            *delay_figures("at a third of it", [answer.delay for answer in calmer]),
        ]
        for times in OVERLOADS:
            rate = times * await _top_rate(tables, seconds / 2)
            figures += _overload(times, await _arrivals(tables, rate, seconds * 4), seconds * 4)
        return figures


def _overload(times, answers, seconds):
    served = [answer.delay for answer in answers if answer.is_served]
    refused = [answer.delay for answer in answers if not answer.is_served]
    quarter = len(served) // 4
    second, last = (mean(served[n * quarter : (n + 1) * quarter]) for n in (1, 3))
    return [
        Figure(f"at {times} times the top rate: served", len(served) / seconds, "a second"),
        Figure("  of the top rate", 100 * times * len(served) / len(answers), "%", at_least=33),
        Figure("  refused with 503", len(refused) / seconds, "a second"),
        *delay_figures("those served", served),
        Figure("  mean: last quarter over second", last / second, "times", at_most=NOT_GROWING),
        *(delay_figures("those refused", refused) if refused else ()),
    ]


async def _top_rate(tables, seconds):
    """Each of a few callers sends its next action as soon as the last is answered."""
    answers, began = [], time.perf_counter()

    async def keep_acting():
        while (now := time.perf_counter()) < began + seconds:
            answers.append(await _act(tables, now))

    await asyncio.gather(*(keep_acting() for _ in range(FLAT_OUT_TABLES)))
    return sum(answer.is_served for answer in answers) / (time.perf_counter() - began)


async def _arrivals(tables, rate, seconds):
    """Actions come at random times and at this mean rate, however slow the replies are."""
    due = began = time.perf_counter()
    acting = []
    while (due := due + random.expovariate(rate)) < began + seconds:
        if (early := due - time.perf_counter()) > 0:
            await asyncio.sleep(early)
        acting.append(asyncio.create_task(_act(tables, due)))
    return [await action for action in acting]


async def _act(tables, due):
    while not tables:
        await asyncio.sleep(0.1)
    send, created = table = tables.popleft()
    try:
        reply = await send(next_action(created["game"], created["seat_tokens"]))
        created["game"], is_served = reply["game"], True
    except Refused as refusal:
        if not refusal.is_overload:
            raise
        is_served = False
    tables.append(table)
    return Answer(time.perf_counter() - due, is_served)
