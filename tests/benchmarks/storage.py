"""What an app's game leaves in Redis, beside the release."""

import asyncio
import random
import sys
from operator import itemgetter

from msgspec.structs import replace

from ludo.game.game import LONGEST_LOG
from ludo.settings import Settings
from ludo.store import packed_log
from ludo.store.commit import Commit
from ludo.usecases.services import Services
from tests.benchmarks.connection import connect
from tests.benchmarks.driver import create_games, play
from tests.benchmarks.figures import Figure
from tests.benchmarks.release import released_source
from tests.benchmarks.servers import ludo_on_redis
from tests.support.tools import run
from tests.support.waiting import wait_until

GAMES = 16
KINDS = {"receipts": "*:receipt*", "feed": "*:feed*"}


def measure(quick):
    games = 1 if quick else GAMES
    with released_source() as source:
        for name, body in {"with ids": _with_ids, "plain": _plain}.items():
            ours = _bytes_a_game(games, body, quick)
            theirs = _bytes_a_game(games, body, quick, PYTHONPATH=source) if source else {}
            for what, size in ours.items():
                yield Figure(f"{name}: {what}", size, at_most=8000 if "game" in what else None)
                if what in theirs:
                    yield Figure("  the release's", theirs[what])
                if what in theirs and "in all" in what:
                    yield Figure("  over the release", size / theirs[what], "times", at_most=0.5)
            if quick:
                return


def _plain(number):
    return {"test": {"seed": str(number)}}


def _with_ids(number):
    seats = [{"name": "Asha", "external_id": f"{number:09}{seat:09}"} for seat in range(4)]
    more = {"seats": seats, "clock": {"seconds": 60}, "metadata": {"channel": f"{number:018}"}}
    return _plain(number) | more


def _bytes_a_game(count, body, quick, **env):
    """The seeds and the choices are the same for both, and so are the games."""
    with ludo_on_redis(**env) as (service, redis):
        client, bodies = redis.client, map(body, range(count))
        command = ("-P", "-m", "ludo", "apps", "create", "app", "--redis-url", redis.url)
        key = run(sys.executable, *command, **env).split()[-1]
        before = _size(client, "*")
        created = create_games(service.url, count, bodies.__next__, key)
        actions, at_its_end = 0, 0
        for game in created:  # one at a time, to see each before it is packed
            actions += len(asyncio.run(_play(service.url, game, 20 if quick else None)))
            at_its_end += _size(client, f"*{game['game']['id']}")
        ids = [game["game"]["id"] for game in created]
        if not (env or quick):
            wait_until(lambda: not client.keys("*:events:*"), 60, "the logs to be packed")
        stored = sum(_size(client, f"*{game_id}") for game_id in ids)
        total = _size(client, "*") - before
        sizes = {kind: _size(client, pattern) for kind, pattern in KINDS.items()}
        sizes |= {"actions": actions, "in all, as it ends": total - stored + at_its_end}
        sizes |= {
            "in all, a minute later": total,
            "the game, with indexes": total - sum(sizes[k] for k in KINDS),
        }
        if not (env or quick):
            _slow_down(redis.url, ids)
            sizes["the game, at people's pace"] = (
                sizes["the game, with indexes"] + _size(client, "*") - before - total
            )
        return {what: size / count for what, size in sizes.items()}


async def _play(url, created, most):
    async with connect(url) as send:
        return await play(send, created, most=most, choose=itemgetter(0))


def _slow_down(redis_url, game_ids):
    """Packs each log again, as if each roll and move had taken from half a second to ten."""
    services, chance = Services(Settings(redis_url=redis_url)), random.Random(0)
    for game_id in game_ids:
        hosted, _, log, _ = services.games.read(game_id, limit=LONGEST_LOG)
        at, slow = log[0].at, []
        for event in log:
            at += chance.randrange(500, 10_000) if event.type in ("rolled", "moved") else 0
            slow.append(replace(event, at=at))
        packed_log.stage(commit := Commit(), hosted.game, slow)
        commit.send(services.database)
    services.close()


def _size(client, pattern):
    found = set(client.scan_iter(pattern, count=10_000))
    with client.pipeline(transaction=False) as pipeline:
        for key in found:
            pipeline.memory_usage(key, samples=0)
        return sum(size or 0 for size in pipeline.execute())
