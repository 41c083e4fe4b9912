"""An app's events: a stream on each shard, written in each game's own commit."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ludo.accounts.feed import FeedItem
from ludo.pacing import paced
from ludo.store import codec, deliveries, keys
from ludo.store.commit import Commit
from ludo.store.errors import NewerFormat
from ludo.store.merging import merged
from ludo.store.redis.database import Command, Database

# Entries outlast their promised time by this, so that clocks may differ and a read may be slow.
MARGIN_MS = 10 * 60 * 1000
LONGEST_INLINE_METADATA = 48  # in bytes; more is stored once, and not with each event


class EntryId(NamedTuple):
    time: int
    number: int = 0

    @classmethod
    def parse(cls, text: bytes | str) -> "EntryId":
        time, number = (text if isinstance(text, str) else text.decode()).split("-")
        return cls(int(time), int(number))

    def __str__(self) -> str:
        return f"{self.time}-{self.number}"


class FeedEntry(NamedTuple):
    id: EntryId
    shard: int
    fields: list[bytes]  # one pair: the format, and the item

    def item(self) -> FeedItem:
        stored_format, data = self.fields
        if int(stored_format) > codec.FORMAT:
            raise NewerFormat(f"A feed item has format {int(stored_format)}.")
        return codec.decode(FeedItem, data)


def stage(
    commit: Commit, shard: int, app_id: str, items: Sequence[FeedItem], now: int, kept_ms: int
) -> None:
    """The items are of one game, and so have the same metadata."""
    if not items:
        return
    key, lasts_ms = keys.feed(shard, app_id), kept_ms + MARGIN_MS
    if len(metadata := codec.encode(items[0].metadata)) > LONGEST_INLINE_METADATA:
        hashed = hashlib.sha256(metadata).digest()[:16]
        commit.write("SET", keys.feed_metadata(shard, hashed.hex()), metadata, "PX", lasts_ms)
        items = [replace(item, metadata={}, metadata_id=hashed) for item in items]
    oldest = max(now - lasts_ms, 0)
    for item in paced(items):  # trimmed exactly, so that a deleted player's ids do not linger
        commit.write("XADD", key, "MINID", oldest, "*", codec.FORMAT, codec.encode(item))
    commit.write("PEXPIRE", key, lasts_ms)
    commit.publish(keys.feed_channel(shard, app_id))
    deliveries.stage_wake(commit, shard, app_id, len(items), now)


def with_metadata(database: Database, items: Sequence[FeedItem]) -> list[FeedItem]:
    """Puts back the metadata that is stored apart."""

    def key_of(item: FeedItem) -> str:
        return keys.feed_metadata(keys.shard_of(item.game_id), item.metadata_id.hex())

    names = list({key_of(item) for item in items if item.metadata_id})
    stored = zip(names, database.call_many([("GET", name) for name in names]), strict=True)
    found = {name: codec.decode(dict[str, str], data) for name, data in stored if data}
    return [replace(item, metadata=found.get(key_of(item), item.metadata)) for item in items]


def ends(database: Database, app_id: str) -> list[EntryId]:
    """By shard, the latest entry."""
    reads = [("XREVRANGE", keys.feed(s, app_id), "+", "-", "COUNT", 1) for s in range(keys.SHARDS)]
    return [EntryId.parse(last[0][0]) if last else EntryId(0) for last in database.call_many(reads)]


def read(
    database: Database, app_id: str, after: Sequence[EntryId], wanted: int
) -> Iterator[FeedEntry]:
    """All that follows a place on each shard, oldest first."""

    def command(shard: int, last: FeedEntry | None, most: int) -> Command:
        return _range(shard, app_id, f"({last.id if last else after[shard]}", "+", most)

    return merged(database, keys.SHARDS, wanted, command, _entry)


def read_shard(
    database: Database, shard: int, app_id: str, after: EntryId, most: int
) -> list[FeedEntry]:
    return [
        _entry(shard, raw) for raw in database.call(*_range(shard, app_id, f"({after}", "+", most))
    ]


def read_one(database: Database, shard: int, app_id: str, entry_id: EntryId) -> FeedEntry | None:
    found = database.call(*_range(shard, app_id, str(entry_id), str(entry_id), 1))
    return _entry(shard, found[0]) if found else None


def _range(shard: int, app_id: str, start: str, end: str, most: int) -> Command:
    return ("XRANGE", keys.feed(shard, app_id), start, end, "COUNT", most)


def _entry(shard: int, raw: Any) -> FeedEntry:
    return FeedEntry(EntryId.parse(raw[0]), shard, raw[1])
