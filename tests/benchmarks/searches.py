"""What a ranked search costs with few tables waiting in its pool, and with many."""

import asyncio
from contextlib import closing
from itertools import cycle
from statistics import median

from ludo.settings import DAY, Settings
from ludo.store.services import Services
from tests.benchmarks.connection import connect, get, post
from tests.benchmarks.driver import for_each
from tests.benchmarks.figures import Figure
from tests.benchmarks.filling import filled_site
from tests.benchmarks.servers import cpu_seconds, redis_cpu_seconds, worker_of
from tests.support.parlour import put_on_ladder

FEW, MANY, ROUNDS, CPU_SECONDS_A_ROUND = 100, 1000, 5, 1
GAP = 200  # in rating, between any two who wait, so that each holds out at a table of their own
QUEUE = {"seat_count": 4, "ladder": "s1", "wait_seconds": DAY, "rating_wait_seconds": DAY}
SEARCH = {"queue": "ranked", "may_move": True}
SEEKERS = 20


def measure(quick):
    sizes, rounds, seconds = (
        ((SEEKERS, 30), 1, 0.02) if quick else ((FEW, MANY), ROUNDS, CPU_SECONDS_A_ROUND)
    )
    with filled_site(0) as small, filled_site(0) as large:
        pools = [
            (site, *_fill(site, size)) for site, size in zip((small, large), sizes, strict=True)
        ]
        for name, talk, who in (
            ("sitting down and leaving", _come_and_go, 2),
            ("asking again", _ask, 1),
        ):
            costs = [
                [asyncio.run(_cost(pool[0], talk, pool[who], seconds)) for pool in pools]
                for _ in range(rounds)
            ]
            for part, whose in enumerate((f"{name}: worker's", "  Redis's")):
                base = median(few[part] for few, _ in costs)
                ratio = median(many[part] / few[part] for few, many in costs)
                yield Figure(f"{whose} CPU, among {sizes[0]:,} tables", base * 1e6, "µs")
                yield Figure(f"    among {sizes[1]:,}", ratio, "times", at_most=2)


def _fill(site, tables):
    """Returns the tokens of those who wait, and of some who are each close to one of them."""

    def send_all(requests):
        return for_each(site.service.url, lambda send, request: send(request), requests)

    [app] = send_all([post("/v1/app", {"queues": {"ranked": QUEUE}}, site.key, "PATCH")])
    ratings = [GAP * n for n in range(tables)]
    ratings += ratings[:: tables // SEEKERS][:SEEKERS]
    replies = send_all([post("/v1/players", {}, site.key) for _ in ratings])
    with closing(Services(Settings(redis_url=site.redis.url))) as services:
        for reply, rating in zip(replies, ratings, strict=True):
            put_on_ladder(services, app["id"], reply["player"], rating)
    tokens = [reply["player_token"] for reply in replies]
    seats = send_all([post("/v1/matchmaking", SEARCH, token) for token in tokens[:tables]])
    [listed] = send_all([get("/v1/queues", site.key)])
    if not len({seat["game"]["id"] for seat in seats}) == listed["items"][0]["waiting"] == tables:
        raise RuntimeError("the players are not each at a table of their own")
    return tokens[:tables], tokens[tables:]


async def _ask(send, token):
    return await send(post("/v1/matchmaking", SEARCH, token))


async def _come_and_go(send, token):
    game = (await _ask(send, token))["game"]
    if [seat["kind"] for seat in game["seats"]].count("human") != 2:
        raise RuntimeError("a search did not find the table of its own rating")
    await send(post(f"/v1/games/{game['id']}/leave", {}, token))


async def _cost(site, talk, tokens, seconds):
    worker, count, tokens = worker_of(site.service), 0, cycle(tokens)
    async with connect(site.service.url) as send:
        worker_before, redis_before = cpu_seconds(worker), redis_cpu_seconds(site.redis)
        while (used := cpu_seconds(worker) - worker_before) < seconds:
            await talk(send, next(tokens))
            count += 1
    return used / count, (redis_cpu_seconds(site.redis) - redis_before) / count
