"""Games in Redis: one load and one commit a request."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo.game.events import Event
from ludo.game.hosted import HostedGame
from ludo.pacing import paced
from ludo.store import codec, keys, scripts
from ludo.store.commit import Commit
from ludo.store.database import Database
from ludo.store.receipts import RECEIPT_TTL_MS, Receipt

EVENTS_A_PUSH = 1000  # Lua can unpack only so many arguments at once


class Loaded(NamedTuple):
    now: int  # by Redis's clock, which all workers share
    hosted: HostedGame | None
    receipt: Receipt | None
    events: list[Event]


class Change(NamedTuple):
    """`before` is None for a new game, and `after` is None for a deleted one."""

    game_id: str
    before: HostedGame | None
    after: HostedGame | None
    events: Sequence[Event] = ()


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(
        self, game_id: str, receipt_id: bytes | None = None, *, after: int = 0, limit: int = 0
    ) -> Loaded:
        """With a `limit`, also up to that many of the events that follow seq `after`."""
        names = [keys.game(game_id), keys.events(game_id)]
        if receipt_id:
            names.append(keys.receipt(keys.shard_of(game_id), receipt_id))
        span = (after, after + limit - 1) if limit else ()
        reply = self._database.run(scripts.LOAD, names, span)
        seconds, microseconds, stored_format, state, receipt, events = reply
        hosted = codec.decode_game(stored_format, state) if state else None
        return Loaded(
            now=int(seconds) * 1000 + int(microseconds) // 1000,
            hosted=hosted,
            receipt=codec.decode_receipt(receipt) if receipt else None,
            events=codec.decode_events(events, hosted.game) if hosted else [],
        )

    def commit(
        self, changes: Sequence[Change], receipt: tuple[bytes, Receipt] | None = None
    ) -> bool:
        """False, with nothing written, if a game has changed or the receipt exists by now."""
        commit = Commit()
        for change in changes:
            _stage(commit, change)
        if receipt:
            receipt_id, content = receipt
            key = keys.receipt(keys.shard_of(content.game_id), receipt_id)
            commit.expect(0, "EXISTS", key)
            commit.write("SET", key, codec.encode(content), "PX", RECEIPT_TTL_MS)
        return commit.send(self._database)


def _stage(commit: Commit, change: Change) -> None:
    game_id, before, after, events = change
    game_key, events_key = keys.game(game_id), keys.events(game_id)
    commit.expect(before.revision if before else None, "HGET", game_key, "revision")
    commit.needs_room |= before is None
    if after is None:
        commit.write("DEL", game_key)
        commit.write("DEL", events_key)
        return
    fields = ("format", codec.FORMAT, "revision", after.revision, "state", codec.encode(after))
    commit.write("HSET", game_key, *fields)
    entries = [codec.encode_event(event, after.game) for event in paced(events)]
    for start in range(0, len(entries), EVENTS_A_PUSH):
        commit.write("RPUSH", events_key, *entries[start : start + EVENTS_A_PUSH])
    commit.write("PEXPIREAT", game_key, after.expires_at)
    commit.write("PEXPIREAT", events_key, after.expires_at)
