"""What an app's game leaves in Redis, beside the release."""

import asyncio
import random

from tests.benchmarks.connection import connect, post
from tests.benchmarks.driver import create_games, play
from tests.benchmarks.figures import Figure
from tests.benchmarks.release import released_source
from tests.benchmarks.servers import ludo_on_redis, new_key
from tests.support.client import Api, ok
from tests.support.waiting import wait_until

GAMES = 16
KINDS = {"receipts": ["*:receipt*"], "feed": ["*:items:*", "*:feed*"]}  # and the release's feed
PLAYERS = ["*:player:*", "*:external-id:*", "*:results:*"]  # which outlast their games
UNPACKED_LOGS = "*:events:*"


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
    slow = _bytes_a_game(_with_a_manual_clock, quick, _play_slowly)["the game"]
    yield Figure("with ids: the game, at people's pace", slow, at_most=8000)


def _new_games(count):
    with ludo_on_redis() as (service, redis):
        api = Api(service.url)
        for preset in ("standard", "beads"):
            ids = [api.create(rules={"preset": preset}).id for _ in range(count)]
            largest = max(_size(redis.client, f"*{game_id}") for game_id in ids)
            yield Figure(f"{preset}: new game, largest", largest, "bytes", under=3000)


def _bytes_a_player(games):
    """What never expires, once four people have played so many on a ladder and those are gone."""
    with ludo_on_redis() as (service, redis):
        api, key, client = Api(service.url), new_key(redis), redis.client

        def lasting():
            return _size_of(client, [name for name in client.scan_iter() if client.ttl(name) == -1])

        def results_each():
            rows = ok(api.get("/v1/ladders/s1", key))["items"]
            paths = (f"/v1/players/{row['player_id']}/results?limit=200" for row in rows)
            return [len(ok(api.get(path, key))["items"]) for path in paths]

        before = lasting()
        tables = [api.create(key, seats=_with_ids(0)["seats"], ladder="s1") for _ in range(games)]
        for table in tables:
            for _ in range(4):
                table.step()
            for color in ("red", "green", "yellow"):
                table.act("resign", table.tokens[color])
        wait_until(lambda: results_each() == [games] * 4, 60, "the results")
        for table in tables:
            api.request("DELETE", table.path, key).raise_for_status()
        return (lasting() - before) / 4


def _plain(number):
    return {"test": {"seed": str(number)}}


def _with_ids(number):
    seats = [{"name": "Asha", "external_id": f"{number:09}{seat:09}"} for seat in range(4)]
    more = {"seats": seats, "clock": {"seconds": 60}, "metadata": {"channel": f"{number:018}"}}
    return _plain(number) | more


def _with_a_manual_clock(number):
    return _with_ids(number) | {"test": {"seed": str(number), "manual_clock": True}}


async def _play(url, created, chance, most):
    async with connect(url) as send:
        return len(await play(send, created, most=most, choose=chance.choice))


async def _play_slowly(url, created, chance, most):
    """Each roll and move takes from half a second to ten, and such times pack less well."""
    path, actions = f"/v1/games/{created['game']['id']}/test/clock", 0
    async with connect(url) as send:
        while created["game"]["status"] == "active" and actions != most:
            pause = {"advance_seconds": chance.randrange(500, 10_000) / 1000}
            await send(post(path, pause, created["host_token"]))
            actions += len(await play(send, created, most=1, choose=chance.choice))
    return actions


def _bytes_a_game(body, quick, play_one=_play, **env):
    """The dice and the choices are seeded, so the release plays the same games."""
    count, most = (1, 20) if quick else (GAMES, None)
    with ludo_on_redis(**env) as (service, redis):
        key, client = new_key(redis, **env), redis.client
        before, chance = _size(client, "*"), random.Random(0)
        created = create_games(service.url, count, map(body, range(count)).__next__, key)
        _size(client, UNPACKED_LOGS)  # or the wait below would be for nothing
        actions = unpacked = 0
        for game in created:  # one at a time, to see each before it is packed
            actions += asyncio.run(play_one(service.url, game, chance, most))
            unpacked += _size(client, f"*{game['game']['id']}")
        if not quick:
            wait_until(lambda: not client.keys(UNPACKED_LOGS), 60, "the logs to be packed")
        total, games = _size(client, "*") - before, _size(client, "*:game_*")
        sizes = {kind: _size(client, *patterns) for kind, patterns in KINDS.items()}
        sizes |= {"new players": _size_of(client, _matching(client, *PLAYERS))}
        sizes |= {"indexes and timers": total - games - sum(sizes.values())}
        sizes |= {"the game": games}
        sizes |= {"in all, as it ends": total - games + unpacked, "in all, a minute later": total}
        return {what: size / count for what, size in (sizes | {"actions": actions}).items()}


def _matching(client, *patterns):
    return {key for each in patterns for key in client.scan_iter(each, count=10_000)}


def _size(client, *patterns):
    if not (found := _matching(client, *patterns)):
        raise RuntimeError(f"no key in Redis matches {patterns}")
    return _size_of(client, found)


def _size_of(client, names):
    with client.pipeline(transaction=False) as pipeline:
        for name in names:
            pipeline.memory_usage(name, samples=0)
        return sum(size or 0 for size in pipeline.execute())
