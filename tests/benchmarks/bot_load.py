"""What hundreds of games of bots alone do to other requests, and to other games' clocks."""

import asyncio
import time
from functools import partial
from itertools import pairwise

from tests.benchmarks.connection import connect, get, post
from tests.benchmarks.deadlines import create_with_clock, lateness
from tests.benchmarks.driver import time_reads
from tests.benchmarks.figures import Figure, delay_figures
from tests.benchmarks.servers import cpu_meter, ludo_on_redis, worker_cpu_seconds
from tests.support.games import ms

GAMES = 500
SECONDS = 5
CLOCKS = 20
WATCHED_MS = 500
BOT_DELAYS_MS = (0, 1, 1000)  # at once; paced, yet always due; paced for people to watch
NEVER_ASKS = {  # its person, who has one piece and so no choice
    "seats": [{}, *[{"kind": "bot"}] * 3],
    "rules": {"pieces": 1},
    "auto_roll": True,
    "auto_move": True,
}


def measure(quick):
    games, seconds, clocks = (2, 0.1, 1) if quick else (GAMES, SECONDS, CLOCKS)
    for delay_ms in BOT_DELAYS_MS[: 1 if quick else None]:
        with ludo_on_redis() as (service, _):
            yield from asyncio.run(_run(service, delay_ms, games, seconds, clocks))


async def _run(service, delay_ms, count, seconds, clocks):
    # Playing for places makes the games long enough to outlast their creation.
    body = {
        "seats": [{"kind": "bot"}] * 4,
        "rules": {"play_for_places": True},
        "bot_delay_ms": delay_ms,
    }
    async with connect(service.url) as send:
        game_id = (await send(post("/v1/games", {})))["game"]["id"]
        alone = await time_reads(send, game_id, seconds / 5)
        bot_games = [(await send(post("/v1/games", body)))["game"] for _ in range(count)]
        clocked = [await create_with_clock(send, 1) for _ in range(clocks)]
        watched = {
            name: (await send(post("/v1/games", game | {"bot_delay_ms": WATCHED_MS})))["game"]
            for name, game in {"a person's game": NEVER_ASKS, "a game of bots alone": body}.items()
        }
        cpu = cpu_meter(partial(worker_cpu_seconds, service))
        delays = await time_reads(send, game_id, seconds)
        busy = cpu()
        steps = {name: await _longest_step(send, game) for name, game in watched.items()}
        late = [await lateness(send, game) for game in clocked]
        statuses = [(await send(get(f"/v1/games/{game['id']}")))["status"] for game in bot_games]
    return [
        Figure(f"bot_delay_ms {delay_ms}: in play at the end", statuses.count("active"), "games"),
        Figure("  worker's CPU", busy, "%"),
        Figure("  latest clock", max(late) * 1000, "ms", at_most=1000),
        *(Figure(f"  longest {WATCHED_MS} ms step in {name}", steps[name], "ms") for name in steps),
        delay_figures("  a read beforehand", alone)[0],
        *delay_figures("  a read meanwhile", delays),
    ]


async def _longest_step(send, game):
    """The step that is still awaited counts too."""
    log = (await send(get(f"/v1/games/{game['id']}/events")))["events"]
    times = [*(ms(event["at"]) for event in log), time.time() * 1000]
    return max(after - before for before, after in pairwise(times))
