"""What a page costs with few games stored and with many, and what expired games leave behind."""

import asyncio
import re
from statistics import median

from tests.benchmarks.connection import connect, get
from tests.benchmarks.figures import Figure
from tests.benchmarks.filling import FEW, MANY, PLAYER, fill, filled_site
from tests.benchmarks.servers import cpu_seconds, redis_cpu_seconds, worker_of
from tests.support.service import Service
from tests.support.waiting import wait_until

ROUNDS = 5
CPU_SECONDS_A_ROUND = 0.5  # fifty ticks of the kernel's clock
ABOUT_THE_SAME = 1.5
EXPIRING, LIFE_SECONDS = 1_000, 15
PAGE = 50
GAME_ID = re.compile(r"game_[a-z0-9]+")
LISTS = {
    "an app's list": "/v1/games",
    "a player's list": f"/v1/games?external_id={PLAYER}",
    "the lobby": "/v1/lobby",
    "the feed": "/v1/events",
}


def measure(quick):
    few, many = (150, 300) if quick else (FEW, MANY)
    with filled_site(few) as small, filled_site(many) as large:
        for name, path in LISTS.items():
            yield from compared(name, (small, large), (path, path), (few, many), quick)
        yield from _expiry(small, *((3, 3) if quick else (EXPIRING, LIFE_SECONDS)))


def compared(name, sites, paths, sizes, quick):
    """A page's cost at a small site and at a large one, in alternating rounds."""
    rounds, seconds = (1, 0.02) if quick else (ROUNDS, CPU_SECONDS_A_ROUND)
    costs = [
        [asyncio.run(_page_cost(*page, seconds)) for page in zip(sites, paths, strict=True)]
        for _ in range(rounds)
    ]
    for part, whose in enumerate((f"{name}: worker's", "  Redis's")):
        base = median(low[part] for low, _ in costs)
        ratio = median(high[part] / low[part] for low, high in costs)
        yield Figure(f"{whose} CPU a page, of {sizes[0]:,}", base * 1e6, "µs")
        yield Figure(f"    of {sizes[1]:,}", ratio, "times", at_most=ABOUT_THE_SAME)


async def _page_cost(site, path, seconds):
    """The worker's and Redis's CPU for one first page."""
    worker, request, pages = worker_of(site.service), get(path, site.key), 0
    async with connect(site.service.url) as send:
        first = await send(request)  # which also warms it up
        if "items" in first and len(first["items"]) != PAGE:
            raise RuntimeError(f"{path} did not give a full page")
        worker_before, redis_before = cpu_seconds(worker), redis_cpu_seconds(site.redis)
        while (used := cpu_seconds(worker) - worker_before) < seconds:
            await send(request)
            pages += 1
    return used / pages, (redis_cpu_seconds(site.redis) - redis_before) / pages


def _expiry(site, count, life_seconds):
    client, life = site.redis.client, str(life_seconds)
    env = {"LUDO_GAME_TTL_SECONDS": life, "LUDO_SHORT_GAME_TTL_SECONDS": life}

    def entries():
        """Of every sorted set, so that an index added later is counted too."""
        sets = set(client.scan_iter(_type="zset", count=10_000))
        members = b" ".join(member for key in sets for member in client.zrange(key, 0, -1))
        return sum(game_id in game_ids for game_id in GAME_ID.findall(members.decode()))

    def stored():
        names = b" ".join(client.scan_iter(_type="hash", count=10_000))
        return game_ids.intersection(GAME_ID.findall(names.decode()))

    with Service("--redis-url", site.redis.url, env=env) as service:
        game_ids = set(fill(service.url, site.key, count))
        if not (stored() and (before := entries())):
            raise RuntimeError("the games were not found in Redis, so their expiry cannot be seen")
    yield Figure(f"index and timer entries of {count:,} games", before)
    wait_until(lambda: not stored(), 60, "the games to expire")
    yield Figure("  once they have expired", entries(), at_most=0)
