"""Stores many games of one app through the store's own commits, which is far faster than HTTP."""

import secrets
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple

from ludo.game import creation
from ludo.game.dice import SECRET_BYTES, Dice
from ludo.game.hosted import HostedGame
from ludo.game.options import PUBLIC_CLOCK, Options
from ludo.game.seats import SeatKind, SeatRequest
from ludo.settings import DAY, Settings
from ludo.store import keys
from ludo.store.staging import Change
from ludo.usecases.accounts import apps
from ludo.usecases.backend import Backend
from ludo.usecases.hosting import join_code_for
from ludo.usecases.retries import until_committed
from tests.benchmarks.servers import ludo_on_redis
from tests.support.redis_server import RedisServer
from tests.support.service import Service

PLAYER = "regular"  # the external id of a player who is in every game
GAMES_A_COMMIT = 10
FEW, MANY = 1_000, 100_000


class Site(NamedTuple):
    service: Service
    redis: RedisServer
    backend: Backend
    app_id: str
    key: str


@contextmanager
def filled_site(games):
    with (
        ludo_on_redis() as (service, redis),
        closing(Backend(Settings(redis_url=redis.url))) as backend,
    ):
        app, key = apps.create(backend, "benchmark")
        fill(backend, app.id, games, DAY)
        yield Site(service, redis, backend, app.id, key)


def fill(backend, app_id, count, life_seconds):
    """Returns their ids. They are in turn in play, in the lobby and in a matchmaking pool."""
    game_ids = []
    for batch in range(count // GAMES_A_COMMIT):
        # A join code may be taken, which fails the commit.
        game_ids += until_committed(partial(_commit, backend, app_id, batch, life_seconds))
    return game_ids


def _commit(backend, app_id, batch, life_seconds):
    now, first = backend.database.now(), batch * GAMES_A_COMMIT
    changes = [
        _new_game(batch % keys.SHARDS, _request(app_id, number), now, life_seconds)
        for number in range(first, first + GAMES_A_COMMIT)
    ]
    return backend.games.commit(changes) and [change.game_id for change in changes]


def _request(app_id, number):
    other_seat, options = [
        (SeatKind.HUMAN, {}),
        (SeatKind.OPEN, {"listed": True, "clock": PUBLIC_CLOCK}),
        (SeatKind.OPEN, {"pool_id": secrets.token_hex(16), "clock": PUBLIC_CLOCK}),
    ][number % 3]
    seats = [SeatRequest(external_id=PLAYER), SeatRequest(kind=other_seat)]
    return creation.GameRequest(seats=seats, options=Options(app_id=app_id, **options))


def _new_game(shard, request, now, life_seconds):
    dice = Dice.make(secrets.token_bytes(SECRET_BYTES))
    game, events = creation.create(keys.new_game_id(shard), request, dice, now)
    hosted = HostedGame(
        game,
        dice,
        host_token_hash=b"",
        seat_token_hashes={},
        join_code=join_code_for(game),
        revision=secrets.token_hex(8),
        updated_at=now,
        expires_at=now + life_seconds * 1000,
    )
    return Change(game.id, None, hosted, events)
