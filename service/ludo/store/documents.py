"""Apps, players and webhooks. Each is stored as a game is: with a format and a revision."""

import secrets
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from ludo.game.accounts import App, AppNames, Document, Player, Webhooks
from ludo.store import codec, keys, scripts
from ludo.store.commit import Commit
from ludo.store.database import Database, milliseconds
from ludo.store.receipts import Receipt

D = TypeVar("D", bound=Document)

APPS_SHARD = 0  # all together, so that a name is claimed in the commit that makes its app


class Place(NamedTuple, Generic[D]):
    kind: type[D]
    shard: int
    name: str

    @property
    def key(self) -> str:
        return keys.shared(self.shard, self.name)


class Found(NamedTuple, Generic[D]):
    now: int
    value: D | None
    receipt: Receipt | None


APP_NAMES = Place(AppNames, APPS_SHARD, "app-names")


def app(app_id: str) -> Place[App]:
    return Place(App, APPS_SHARD, f"app:{app_id}")


def player(player_id: str) -> Place[Player]:
    return Place(Player, keys.shard_of(player_id), f"player:{player_id}")


def webhooks(app_id: str) -> Place[Webhooks]:
    return Place(Webhooks, keys.shard_of(app_id), f"webhooks:{app_id}")


def load(database: Database, place: Place[D], receipt_id: bytes | None = None) -> Found[D]:
    receipt_keys = [keys.receipt(place.shard, receipt_id)] if receipt_id else []
    reply = database.run(scripts.LOAD, [place.key, place.key, *receipt_keys])
    seconds, microseconds, stored_format, state, receipt, _ = reply
    return Found(
        milliseconds(seconds, microseconds),
        codec.decode_state(place.kind, stored_format, state) if state else None,
        codec.decode(Receipt, receipt) if receipt else None,
    )


def stage(commit: Commit, place: Place[D], before: D | None, after: D) -> None:
    commit.expect(before.revision if before else None, "HGET", place.key, "revision")
    after = replace(after, revision=secrets.token_hex(8))
    commit.write("HSET", place.key, *codec.state_fields(codec.encode(after), after.revision))
