"""Stores many games of one app through the store's own commits, which is far faster than HTTP."""

import secrets
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import NamedTuple

from ludo.apps import usecases as apps
from ludo.game import creation
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.options import PUBLIC_CLOCK, Options
from ludo.game.seats import SeatKind, SeatRequest
from ludo.games.hosting import join_code_for
from ludo.games.model import HostedGame
from ludo.games.storage.store import GameStore
from ludo.settings import DAY, Settings
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.services import Services
from tests.benchmarks.servers import ludo_on_redis
from tests.support.redis_server import RedisServer
from tests.support.service import Service

PLAYER = "regular"  # the external id of a player who is in every game
GAMES_A_COMMIT = 10
FEW, MANY = 1_000, 100_000


class Site(NamedTuple):
    service: Service
    redis: RedisServer
    services: Services
    app_id: str
    key: str


@contextmanager
def filled_site(games):
    with (
        ludo_on_redis() as (service, redis),
        closing(Services(Settings(redis_url=redis.url))) as services,
    ):
        app, key = apps.create(services, "benchmark")
        fill(services, app.id, games, DAY)
        yield Site(service, redis, services, app.id, key)


def fill(services, app_id, count, life_seconds):
    """Returns their ids. They are in turn in play, in the lobby and in a matchmaking pool."""
    lives = {"game_ttl_seconds": life_seconds, "short_game_ttl_seconds": life_seconds}
    store, game_ids = GameStore(services.database, replace(services.settings, **lives)), []
    while len(game_ids) < count:
        commit, now, first = Commit(), services.database.now(), len(game_ids)
        shard = first // GAMES_A_COMMIT % keys.SHARDS
        batch = [
            store.save(commit, None, *_new_game(shard, _request(app_id, number), now), now).game.id
            for number in range(first, first + GAMES_A_COMMIT)
        ]
        if commit.send(services.database):  # not if a join code is taken
            game_ids += batch
    return game_ids


def _request(app_id, number):
    other_seat, options = [
        (SeatKind.HUMAN, {}),
        (SeatKind.OPEN, {"listed": True, "clock": PUBLIC_CLOCK}),
        (SeatKind.OPEN, {"pool_id": secrets.token_hex(16), "clock": PUBLIC_CLOCK}),
    ][number % 3]
    seats = [SeatRequest(external_id=PLAYER), SeatRequest(kind=other_seat)]
    return creation.GameRequest(seats=seats, options=Options(app_id=app_id, **options))


def _new_game(shard, request, now):
    dice = Dice.make(secrets.token_bytes(SECRET_BYTES))
    game, events = creation.create(keys.new_game_id(shard), request, dice, now)
    return HostedGame(game, dice, b"", {}, join_code=join_code_for(game)), events
