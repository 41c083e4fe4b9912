"""What a backup of a large store takes, what it costs the players, and how long a restore takes.

Rated games keep finishing, so the last round must read the whole ladder again.
"""

import asyncio
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.connection import post
from tests.benchmarks.driver import CONNECTIONS, for_each
from tests.benchmarks.figures import Figure, delay_figures
from tests.benchmarks.filling import MANY, filled_site
from tests.benchmarks.ladders import RATED
from tests.benchmarks.servers import redis_total
from tests.support.redis_server import RedisServer
from tests.support.service import LUDO, environment

MOST_GAMES = 200_000  # so that the load ends even if the backup does not
RATE = 30  # rated games a second, at most, while it is measured


def measure(quick):
    games = 60 if quick else MANY
    with filled_site(games // 2) as site, TemporaryDirectory(prefix="ludo-benchmark-") as folder:
        numbers, file = count(), Path(folder, "backup")
        _finish_games(site, (next(numbers) for _ in range(games // 2)))
        keys, megabytes = site.redis.client.dbsize(), redis_total(site.redis, "used_memory") / 1e6
        _, usual = _under_load(site, numbers, time.sleep, 0.5 if quick else 20)
        (seconds, said), delays = _under_load(site, numbers, _ludo, "backup", file, site.redis)
        with RedisServer(Path(folder, "target")) as target:
            restore_seconds, _ = _ludo("restore", file, target)
        size = file.stat().st_size / 1e6
    pause = re.search(r"waited for at most (\d+) ms", said)
    yield Figure(f"backing up {games:,} games in {keys:,} keys", seconds, "s")
    yield Figure("  Redis's memory", megabytes, "MB")
    yield Figure("  the file", size, "MB")
    yield Figure("  the pause of writes", int(pause[1]) if pause else 0, "ms", under=750)
    yield from delay_figures("a request without a backup", usual)
    yield from delay_figures("a request during it", delays)
    yield Figure("restoring it", restore_seconds, "s")


def _ludo(verb, file, redis):
    """Its seconds, and what it said."""
    command, began = [*LUDO, verb, file, "--redis-url", redis.url], time.monotonic()
    env = environment(LUDO_ALLOW_DATA_LOSS="on")
    result = subprocess.run(command, env=env, stderr=subprocess.PIPE, text=True)
    if result.returncode:
        raise RuntimeError(result.stderr)
    return time.monotonic() - began, result.stderr


def _under_load(site, numbers, work, *arguments):
    """The work's result, and the seconds of each request meanwhile."""
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work, *arguments)
        going = takewhile(lambda n: n < MOST_GAMES and not working.done(), numbers)
        delays = _finish_games(site, going, rest=CONNECTIONS / RATE)
    return working.result(), delays


def _finish_games(site, numbers, rest=0):
    """Each puts two new players on the ladder."""
    delays = []

    async def play(send, number):
        async def timed(request):
            began = time.perf_counter()
            reply = await send(request)
            delays.append(time.perf_counter() - began)
            return reply

        seats = [{"name": "Asha", "external_id": f"{number:09}{seat:09}"} for seat in range(2)]
        created = await timed(post("/v1/games", RATED | {"seats": seats}, site.key))
        path = f"/v1/games/{created['game']['id']}/resign"
        await timed(post(path, {}, created["seat_tokens"]["red"]))
        await asyncio.sleep(rest)

    for_each(site.service.url, play, numbers)
    return delays
