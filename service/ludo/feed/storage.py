"""An app's events: a stream on each shard, written in each game's own commit.

What a seat's items have in common is stored once, as a header that lasts as long as they do.
"""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ludo.feed import packing
from ludo.feed.model import FeedItem
from ludo.feed.packing import Body, Header
from ludo.pacing import paced
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.errors import NewerFormat
from ludo.store.indexes import merged
from ludo.store.listeners import Source, channel
from ludo.store.redis.database import Command, Database
from ludo.store.replication import require_lasting
from ludo.store.services import Services

T = TypeVar("T")

# Entries outlast their promised time by this, so that clocks may differ and a read may be slow.
MARGIN_MS = 10 * 60 * 1000
LONGEST_INLINE_METADATA = 48  # in bytes; more is stored once, and not with each header

stream_key = keys.on_shard("items:{}")  # by app
header_key = keys.on_shard("feed-header:{}:{}")  # by app, and a hash of it
metadata_key = keys.on_shard("metadata:{}")  # by a hash of it and its app's id
# Followers are sent each new item. Each has a cursor in a hash of its app's, and a count of how far
# behind it is. Its job in the queue of deliveries has the same name as both.
cursors_key = keys.on_shard("lanes:{}")
backlog_key = keys.on_shard("backlog")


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

    def decode(self) -> Body:
        stored_format, data = int(self.fields[0]), self.fields[1]
        if stored_format > codec.FORMAT:
            raise NewerFormat(f"A feed item has format {stored_format}.")
        return codec.decode(Body, data)

    @property
    def type(self) -> str:
        what = (stored := self.decode()).event or stored.notice
        assert what
        return what.type


def source(app_id: str) -> Source:
    return Source(app_id, range(keys.SHARDS))


def lasting_ms(services: Services) -> int:
    return services.settings.feed_retention_seconds * 1000 + MARGIN_MS


def stage(
    services: Services, commit: Commit, app_id: str, items: Sequence[FeedItem], now: int
) -> None:
    """The items are of one game or one player, and so have the same shard and metadata."""
    shard = keys.shard_of(items[0].game_id or items[0].player_id or "")
    key, lasts_ms = stream_key(shard, app_id), lasting_ms(services)
    metadata: dict[str, str] | bytes = items[0].metadata
    if len(encoded := codec.encode(metadata)) > LONGEST_INLINE_METADATA:
        metadata = hashlib.sha256(app_id.encode() + encoded).digest()[:16]
        commit.write("SET", metadata_key(shard, metadata.hex()), encoded, "PX", lasts_ms)
    oldest, headers = max(now - lasts_ms, 0), {}
    for item in paced(items):  # trimmed exactly, so that a deleted player's ids do not linger
        header, body = packing.split(item, metadata)
        headers[body.header] = header
        commit.write("XADD", key, "MINID", oldest, "*", codec.FORMAT, codec.encode(body))
    for hashed, header in headers.items():
        commit.write("SET", header_key(shard, app_id, hashed.hex()), header, "PX", lasts_ms)
    commit.write("PEXPIRE", key, lasts_ms)
    stage_wake(services, commit, shard, app_id, len(items), now)


def stage_wake(
    services: Services, commit: Commit, shard: int, app_id: str, count: int, now: int
) -> None:
    """Tells those who wait for the feed, and queues a job for each of its followers."""
    commit.publish(channel(shard, app_id))
    queue = services.queues.deliveries
    commit.declare(queue.key(shard), backlog_key(shard))
    commit.write(
        "WAKE", cursors_key(shard, app_id), queue.key(shard), backlog_key(shard), count, now
    )
    commit.afterwards_if_woken.append(partial(queue.hint, shard, now))


def items_of(database: Database, app_id: str, entries: Sequence[FeedEntry]) -> list[FeedItem]:
    """An entry that has outlived its header is left out: the retention has been raised since."""

    def key_of_header(entry: FeedEntry, body: Body) -> str:
        return header_key(entry.shard, app_id, body.header.hex())

    stored = [(entry, entry.decode()) for entry in entries]
    if ends := [entry for entry, body in stored if body.results or body.notice]:
        again = [_range(end.shard, app_id, str(end.id), str(end.id), 1) for end in ends]
        require_lasting(
            database, (end.shard for end in ends), lambda: all(database.call_many(again))
        )
    names = {key_of_header(entry, body) for entry, body in stored}
    headers = _get_all(database, Header, names)
    names = {key_of_metadata(h) for h in headers.values() if isinstance(h.metadata, bytes)}
    long_metadata = _get_all(database, dict[str, str], names)
    items = []
    for entry, body in stored:
        if header := headers.get(key_of_header(entry, body)):
            if isinstance(metadata := header.metadata, bytes):
                metadata = long_metadata.get(key_of_metadata(header), {})
            items.append(packing.join(header, body, metadata))
    return items


def key_of_metadata(header: Header) -> str:
    assert isinstance(header.metadata, bytes)
    return metadata_key(keys.shard_of(header.game_id or ""), header.metadata.hex())


def _get_all(database: Database, kind: type[T], names: Collection[str]) -> dict[str, T]:
    stored = zip(names, database.call_many([("GET", name) for name in names]), strict=True)
    return {name: codec.decode(kind, data) for name, data in stored if data}


def ends(database: Database, app_id: str) -> list[EntryId]:
    """By shard, the latest entry."""
    reads = [("XREVRANGE", stream_key(s, app_id), "+", "-", "COUNT", 1) for s in range(keys.SHARDS)]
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
    return ("XRANGE", stream_key(shard, app_id), start, end, "COUNT", most)


def _entry(shard: int, raw: Any) -> FeedEntry:
    return FeedEntry(EntryId.parse(raw[0]), shard, raw[1])
