"""Games, apps, players and webhooks are each one document: a format, a revision and a state."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from ludo.accounts.document import Document
from ludo.apps.model import App, AppNames
from ludo.errors import no_such_game
from ludo.game.events import Event
from ludo.games.model import HostedGame
from ludo.games.storage import log as packed_log
from ludo.players.model import FollowUp, Player
from ludo.results.model import Career
from ludo.store import codec, keys, scripts, short_receipts
from ludo.store.commit import Commit
from ludo.store.errors import Unreadable
from ludo.store.receipts import Receipt
from ludo.store.redis.database import Database, milliseconds
from ludo.webhooks.model import Webhooks

T = TypeVar("T")
D = TypeVar("D", bound=Document)

APPS_SHARD = 0  # all together, so that a name is claimed in the commit that makes its app


class Ref(NamedTuple, Generic[T]):
    """Where a document is, and what it holds."""

    kind: type[T]
    shard: int
    name: str  # a game's is its id

    @property
    def key(self) -> str:
        is_game = self.kind is HostedGame
        return keys.game(self.name) if is_game else keys.shared(self.shard, self.name)


class Loaded(NamedTuple, Generic[T]):
    now: int  # by Redis's clock, which all workers share
    value: T | None
    receipt: Receipt | None
    events: list[Event]
    is_damaged: bool = False  # a game whose log is not whole, and so gives no events


class Snapshot(NamedTuple):
    """A game as it stands, with some of its events."""

    hosted: HostedGame
    now: int
    events: Sequence[Event] = ()
    after: int = 0  # the seq just before those events


APP_NAMES = Ref(AppNames, APPS_SHARD, keys.APP_NAMES)


def game(game_id: str) -> Ref[HostedGame]:
    if not keys.is_id("game", game_id):  # nothing else that a caller sends becomes part of a key
        raise no_such_game()
    return Ref(HostedGame, keys.shard_of(game_id), game_id)


def app(app_id: str) -> Ref[App]:
    return Ref(App, APPS_SHARD, keys.APP.format(app_id))


def player(player_id: str) -> Ref[Player]:
    return Ref(Player, keys.shard_of(player_id), keys.PLAYER.format(player_id))


def career(career_id: str) -> Ref[Career]:
    return Ref(Career, keys.shard_of(career_id), keys.CAREER.format(career_id))


def follow_up(job_id: str) -> Ref[FollowUp]:
    return Ref(FollowUp, keys.shard_of(job_id), keys.FOLLOW_UP.format(job_id))


def webhooks(app_id: str) -> Ref[Webhooks]:
    return Ref(Webhooks, keys.shard_of(app_id), keys.WEBHOOKS.format(app_id))


def load(
    database: Database, ref: Ref[T], receipt_id: bytes | None = None, after: int = 0, limit: int = 0
) -> Loaded[T]:
    """All at one instant. With a `limit`, also that many of a game's events after seq `after`."""
    key, field = ref.key, b""
    names = [key, keys.events(ref.name) if ref.kind is HostedGame else key]
    if receipt_id:
        names.append(keys.receipt(ref.shard, receipt_id.hex()))
    if receipt_id and ref.kind is HostedGame:
        short_key, field = short_receipts.place(ref.name, receipt_id)
        names.append(short_key)
    reply = database.run(scripts.LOAD, names, (after, limit, field))
    seconds, microseconds, stored_format, state, whole, short, packed, entries, length = reply
    now = milliseconds(seconds, microseconds)
    value = codec.decode_state(ref.kind, stored_format, state) if state else None
    receipt = short and short_receipts.decode(short, ref.name, now)
    receipt = receipt or (whole and codec.decode(Receipt, whole))
    if not isinstance(value, HostedGame):
        return Loaded(now, value, receipt, [])
    if length != value.game.version:
        return Loaded(now, value, receipt, [], is_damaged=True)
    events = packed_log.unpack(packed, after, limit) if packed else []
    return Loaded(now, value, receipt, events + codec.decode_events(entries, value.game))


def load_many(database: Database, refs: Sequence[Ref[T]]) -> dict[Ref[T], T]:
    """Those that are there and can be read."""
    replies = database.call_many([("HMGET", ref.key, "format", "state") for ref in refs])
    found = {}
    for ref, (stored_format, state) in zip(refs, replies, strict=True):
        if state:
            with suppress(Unreadable):
                found[ref] = codec.decode_state(ref.kind, stored_format, state)
    return found


def expect(commit: Commit, ref: Ref[D], loaded: D | None) -> None:
    commit.expect(loaded.revision if loaded else None, "HGET", ref.key, "revision")


def delete(commit: Commit, ref: Ref[D], loaded: D) -> None:
    expect(commit, ref, loaded)
    commit.write("DEL", ref.key)


def save(commit: Commit, ref: Ref[D], before: D | None, after: D) -> None:
    """A game has more to write, which `GameStore.save` does."""
    expect(commit, ref, before)
    after = replace(after, revision=secrets.token_hex(8))
    commit.write("HSET", ref.key, *codec.state_fields(codec.encode(after), after.revision))
