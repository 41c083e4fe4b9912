"""The feed. An entry of a stream cannot be changed, so each stream is copied under a new name."""

from collections.abc import Sequence
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from ludo.feed import packing, storage
from ludo.feed.model import FeedItem
from ludo.feed.packing import Body
from ludo.migrations.batches import send, shard_in, unless_unreadable
from ludo.migrations.games import CREATED, JOINED
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.services import Services

ENTRIES_A_COMMIT = 250


def move_feeds(services: Services, feed_keys: Sequence[str]) -> int:
    count = 0
    for key in feed_keys:
        while (moved := _move_some(services, key)) is not None:
            count += moved
    return count


def _move_some(services: Services, old_key: str) -> int | None:
    """None once the old stream is gone."""
    database, shard, app_id = services.database, shard_in(old_key), old_key.rpartition(":")[2]
    new_key, place_key = (
        storage.stream_key(shard, app_id),
        keys.shared(shard, f"migration:copied:{app_id}"),
    )
    place, length, last = database.call_many(
        [("GET", place_key), ("XLEN", new_key), ("XREVRANGE", new_key, "+", "-", "COUNT", 1)]
    )
    unread = ("XRANGE", old_key, b"(" + place if place else "-", "+", "COUNT", ENTRIES_A_COMMIT)
    entries, commit = database.call(*unread), Commit()
    commit.expect(place, "GET", place_key)
    if not entries:
        commit.expect_list([], unread)
        commit.write("UNLINK", old_key)
        commit.write("DEL", place_key)
        return None if all(send(database, [commit])) else 0
    # Entries keep their ids, which cursors hold. Those that an old service adds later go last.
    is_late = (last[0][0] if last else None) != place
    commit.expect(length, "XLEN", new_key)
    lasts_ms = storage.lasting_ms(services)
    for entry_id, (stored_format, data) in entries:
        with unless_unreadable(old_key):
            if stored_format == b"1":  # a whole item
                item = replace(codec.decode(FeedItem, data), name=_name_in(msgpack.decode(data)[2]))
                header, body = packing.split(item, item.metadata)
                commit.write(
                    "SET",
                    storage.header_key(shard, app_id, body.header.hex()),
                    header,
                    "PX",
                    lasts_ms,
                )
                data = codec.encode(body)
            elif (event := msgpack.decode(data)[2]) and event[0] in (CREATED, JOINED):
                data = codec.encode(replace(codec.decode(Body, data), name=_name_in(event)))
            commit.write("XADD", new_key, "*" if is_late else entry_id, codec.FORMAT, data)
    commit.write("PEXPIRE", new_key, lasts_ms)
    commit.write("SET", place_key, entries[-1][0])
    if is_late:
        storage.stage_wake(services, commit, shard, app_id, len(entries), database.now())
    return len(entries) if all(send(database, [commit])) else 0


def _name_in(event: list[Any] | None) -> str | None:
    return event[3].get("name") if event and event[0] == JOINED else None
