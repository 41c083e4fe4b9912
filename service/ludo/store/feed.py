"""An app's events: a stream on each shard, written in each game's own commit."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ludo.accounts.feed import FeedItem
from ludo.store import codec, deliveries, keys
from ludo.store.commit import Commit
from ludo.store.errors import NewerFormat
from ludo.store.merging import merged
from ludo.store.redis.database import Command, Database

# Entries outlast their promised time by this, so that clocks may differ and a read may be slow.
MARGIN_MS = 10 * 60 * 1000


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
    commit: Commit, shard: int, app_id: str, items: Iterable[FeedItem], now: int, kept_ms: int
) -> None:
    key, count = keys.feed(shard, app_id), 0
    oldest = max(now - kept_ms - MARGIN_MS, 0)
    for item in items:
        commit.write("XADD", key, "MINID", "~", oldest, "*", codec.FORMAT, codec.encode(item))
        count += 1
    if count:
        commit.write("PEXPIRE", key, kept_ms + MARGIN_MS)
        commit.publish(keys.feed_channel(shard, app_id))
        deliveries.stage_wake(commit, shard, app_id, count, now)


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
