"""What a review costs, how that grows with the game, and how long it holds up other requests."""

import asyncio
import time
import tracemalloc
from statistics import fmean

import httpx
from msgspec import json

from ludo.bots import Level
from ludo.engine.rules import STANDARD, Preset, Rules
from ludo.game.game import MAX_EVENTS
from ludo.games.storage.reading import ref
from ludo.records.export import record_json
from ludo.records.schemas import RecordSchema
from ludo.records.verify import verify_record
from ludo.review.reviewing import review_of
from ludo.schemas.base import load
from tests.benchmarks.connection import connect
from tests.benchmarks.driver import time_reads
from tests.benchmarks.figures import Figure, delay_figures
from tests.benchmarks.import_bodies import long_game
from tests.benchmarks.servers import cpu_seconds, ludo_on_redis, worker_of
from tests.review.games import bots_game
from tests.support.client import Api

GAMES, LONG = 20, MAX_EVENTS - 100


def measure(quick):
    rules = Rules.resolve(Preset.POINTS, rounds=2) if quick else STANDARD
    games = [bots_game([Level.MEDIUM] * 4, seed, rules) for seed in range(2 if quick else GAMES)]
    records = [record_json(game, log, lambda _: None, bytes(32)) for game, log in games]
    with ludo_on_redis() as (service, redis):
        worker, api = worker_of(service), Api(service.url)
        first, *tables = map(api.import_, records)
        longest = api.import_(long_game(50 if quick else LONG))
        longest.send("abort", longest.host)

        def cpu_alone(table, file="review", times=1):
            began = sum(map(cpu_seconds, [worker, *worker.children()]))
            for _ in range(times):
                api.http.get(f"{table.path}/{file}").raise_for_status()
            return (sum(map(cpu_seconds, [worker, *worker.children()])) - began) / times

        cold = _delays(service, first, first)
        yield Figure("The reviewer's start and first review", cpu_seconds(*worker.children()), "s")
        seconds = [cpu_alone(table) for table in tables]
        yield Figure("A classic game of four: mean CPU", fmean(seconds), "s", at_most=0.5)
        yield Figure("  the most", max(seconds), "s", at_most=0.5)
        sizes = [redis.client.hstrlen(ref(table.id).key, "review") for table in tables]
        yield Figure("  kept in Redis", fmean(sizes), "bytes")
        yield Figure("  reading it again", 1000 * cpu_alone(first, times=1 if quick else 100), "ms")
        yield Figure("The reviewer", worker.children()[0].memory_info().rss / 1e6, "MB")
        warm = [d for record in records for d in _delays(service, api.import_(record), first)]
        yield from delay_figures("A read beside reviews", cold + warm, longest_at_most=20)
        beside = _delays(service, longest, first)
        yield from delay_figures("A read beside the longest game's", beside, longest_at_most=20)
    yield from _growth((20, 40) if quick else (LONG // 16, LONG))


def _growth(lengths):
    def costs(length):
        record = json.decode(json.encode(long_game(length)))
        verdict = verify_record(load(RecordSchema(), record))
        began = time.process_time()
        review_of(verdict.game, verdict.log)
        seconds = time.process_time() - began
        tracemalloc.start()
        review_of(verdict.game, verdict.log)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return seconds / length, peak / length

    costs(10)  # loads the network
    short, long = map(costs, lengths)
    name = "an event, with {1:,} events against {0:,}".format(*lengths)
    yield Figure(f"CPU {name}", long[0] / short[0], "times", at_most=1.1)
    yield Figure(f"Memory {name}", long[1] / short[1], "times", at_most=1.1)


def _delays(service, reviewed, other):
    """The seconds that each read of another game takes, while a game is reviewed."""

    async def run():
        async with connect(service.url) as send, httpx.AsyncClient(trust_env=False) as http:
            url, delays = f"{service.url}{reviewed.path}/review", []
            await http.get(f"{service.url}/healthz")  # its first request is slow, in this process
            reviewing = asyncio.create_task(http.get(url, timeout=120))
            while not reviewing.done():
                delays += await time_reads(send, other.id, 0.01)
            reviewing.result().raise_for_status()
            return delays

    return asyncio.run(run())
