"""What an app's game leaves in Redis, beside the release."""

import asyncio
import random
import sys

from msgspec.structs import replace

from ludo.game.game import LONGEST_LOG
from ludo.games.storage import log as packed_log
from ludo.settings import Settings
from ludo.store.commit import Commit
from ludo.store.services import Services
from tests.benchmarks.connection import connect
from tests.benchmarks.driver import create_games, play
from tests.benchmarks.figures import Figure
from tests.benchmarks.release import released_source
from tests.benchmarks.servers import ludo_on_redis
from tests.support.client import Api, new_app
from tests.support.tools import run
from tests.support.waiting import wait_until

GAMES = 16
KINDS = {"receipts": "*:receipt*", "feed": "*:feed*"}


def measure(quick):
    yield from _new_games(1 if quick else 40)
    for games in (1,) if quick else (1, 200):
        yield Figure(f"a player after {games} rated games", _bytes_a_player(games))
    with released_source() as source:
        for name, body in [("with ids", _with_ids), ("plain", _plain)][: 1 if quick else 2]:
            theirs = _bytes_a_game(body, quick, PYTHONPATH=source) if source else {}
            for what, size in _bytes_a_game(body, quick).items():
                yield Figure(f"{name}: {what}", size, at_most=8000 if "game" in what else None)
                if what in theirs:
                    yield Figure("  the release's", theirs[what])
                if what in theirs and "in all" in what:
                    yield Figure("  over the release", size / theirs[what], "times", at_most=0.5)


def _new_games(count):
    with ludo_on_redis() as (service, redis):
        api = Api(service.url)
        for preset in ("standard", "beads"):
            ids = [api.create(rules={"preset": preset}).id for _ in range(count)]
            largest = max(_size(redis.client, f"*{game_id}") for game_id in ids)
            yield Figure(f"{preset}: new game, largest", largest, "bytes", under=3000)


def _bytes_a_player(games):
    """What outlasts the games: each of four people has played so many on a ladder."""
    with ludo_on_redis() as (service, redis):
        api, key = Api(service.url), new_app(redis.url)[1]
        for _ in range(games):
            table = api.create(key, seats=_with_ids(0)["seats"], ladder="s1")
            for _ in range(4):
                table.step()
            for color in ("red", "green", "yellow"):
                table.act("resign", table.tokens[color])
        wait_until(lambda: not redis.client.keys("*:jobs"), 60, "the results")
        kinds = ("player", "career", "results", "score", "ratings", "ladder")
        return sum(_size(redis.client, f"*:{kind}:*") for kind in kinds) / 4


def _plain(number):
    return {"test": {"seed": str(number)}}


def _with_ids(number):
    seats = [{"name": "Asha", "external_id": f"{number:09}{seat:09}"} for seat in range(4)]
    more = {"seats": seats, "clock": {"seconds": 60}, "metadata": {"channel": f"{number:018}"}}
    return _plain(number) | more


def _bytes_a_game(body, quick, **env):
    """The dice and the choices are seeded, so the release plays the same games."""
    count, packs = 1 if quick else GAMES, not (env or quick)
    with ludo_on_redis(**env) as (service, redis):
        command = ("-P", "-m", "ludo", "apps", "create", "app", "--redis-url", redis.url)
        key, client = run(sys.executable, *command, **env).split()[-1], redis.client
        before, chance = _size(client, "*"), random.Random(0)
        created = create_games(service.url, count, map(body, range(count)).__next__, key)
        ids, actions, unpacked = [game["game"]["id"] for game in created], 0, 0
        for game in created:  # one at a time, to see each before it is packed
            actions += len(asyncio.run(_play(service.url, game, chance, 20 if quick else None)))
            unpacked += _size(client, f"*{game['game']['id']}")
        if packs:
            wait_until(lambda: not client.keys("*:events:*"), 60, "the logs to be packed")
        total, games = _size(client, "*") - before, _size(client, "*:game_*")
        sizes = {kind: _size(client, pattern) for kind, pattern in KINDS.items()}
        sizes |= {"indexes and timers": total - games - sum(sizes.values()), "the game": games}
        if packs:
            _slow_down(redis.url, ids)
            sizes["the game, at people's pace"] = _size(client, "*:game_*")
        sizes |= {"in all, as it ends": total - games + unpacked, "in all, a minute later": total}
        return {what: size / count for what, size in (sizes | {"actions": actions}).items()}


async def _play(url, created, chance, most):
    async with connect(url) as send:
        return await play(send, created, most=most, choose=chance.choice)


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
