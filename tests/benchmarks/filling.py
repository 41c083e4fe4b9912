"""A service that holds many games of one app."""

import secrets
from contextlib import contextmanager
from typing import NamedTuple

from tests.benchmarks.connection import post
from tests.benchmarks.driver import for_each
from tests.benchmarks.servers import ludo_on_redis, new_key
from tests.support.redis_server import RedisServer
from tests.support.service import Service

PLAYER = "regular"  # the external id of a player who is in two games of three
FEW, MANY = 1_000, 100_000


class Site(NamedTuple):
    service: Service
    redis: RedisServer
    key: str


@contextmanager
def filled_site(games, **env):
    with ludo_on_redis(**env) as (service, redis):
        site = Site(service, redis, new_key(redis, **env))
        fill(service.url, site.key, games)
        yield site


def fill(url, key, count):
    """Returns their ids. They are in turn in play, in the lobby and in a matchmaking pool."""

    async def create(send, number):
        player = {"external_id": PLAYER}
        path, body = [
            ("/v1/games", {"seats": [player, {}]}),
            ("/v1/games", {"seats": [player, {"kind": "open"}], "listed": True}),
            ("/v1/matchmaking", {"seat_count": 2, "pool": secrets.token_hex(8)}),
        ][number % 3]
        return (await send(post(path, body, key)))["game"]["id"]

    return for_each(url, create, range(count))
