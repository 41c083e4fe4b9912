from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from msgspec.structs import replace

from ludo.games.storage import reading, writing
from ludo.store import keys
from ludo.store.commit import Commit
from tests.support.client import Table
from tests.support.stored import game_channel
from tests.support.waiting import wait_until

BOT = {"kind": "bot"}


def duel(api, **body):
    """Red is to roll, and has a choice of moves whatever the die."""
    position = {"red": [3, 12, -1, -1], "yellow": [3, 12, -1, -1]}
    return api.create(seats=["red", "yellow"], test={"seed": "duel", "position": position}, **body)


def through(api, table):
    """The same game, by way of another service."""
    return Table(api, table.created | {"game": table.game})


def ms(timestamp):
    return round(datetime.fromisoformat(timestamp).timestamp() * 1000)


def timeouts(table):
    return [event for event in table.events() if event["type"] == "timed_out"]


def await_end(table):
    wait_until(lambda: table.fetch()["status"] != "active", timeout=60, what="the game to end")
    return table.events()


def subscribers(redis, table):
    servers = getattr(redis, "servers", [redis])
    return sum(s.client.pubsub_shardnumsub(game_channel(table.id))[0][1] for s in servers)


def await_subscribers(redis, table, count):
    """A worker is subscribed to a game for just as long as it has a listener for it."""
    wait_until(
        lambda: subscribers(redis, table) == count,
        what=f"{count} subscribers",
    )


def long_poll(api, redis, table, workers=1):
    """The future reply to a long poll, which is waiting by the time that this returns."""
    pool = ThreadPoolExecutor(1)
    reply = pool.submit(api.get, f"{table.path}/events", after=table.game["version"], wait=60)
    pool.shutdown(wait=False)
    await_subscribers(redis, table, workers)
    return reply


def backdate(api, table, seconds):
    """As if the turn had begun so much earlier. `api` is in this process."""
    hosted, now, *_ = reading.read(api.services.database, table.id)
    game = replace(hosted.game, waiting_since=hosted.game.waiting_since - round(seconds * 1000))
    writing.save(api.services, commit := Commit(), hosted, replace(hosted, game=game), (), now)
    assert commit.send(api.services.database)


def timer_of(redis, table):
    return redis.client.zscore(keys.shared(keys.shard_of(table.id), "queue:timers"), table.id)
