"""Reading an index: a sorted set on each shard, in the order of its members' text."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import islice

from ludo.store import keys
from ludo.store.database import Argument, Database


def read_index(
    database: Database, names: Sequence[str], after: str | None, count: int
) -> list[str]:
    """The first members past `after`, over all shards of one or more indexes."""
    # Members spread evenly, so a few from each shard nearly always do. One that runs dry is asked
    # again, and the cost follows the page's size rather than the index's.
    batch = min(count, 4 + 2 * count // keys.SHARDS)
    sets = [keys.shared(shard, name) for name in names for shard in range(keys.SHARDS)]
    start = f"({after}".encode() if after else b"-"
    firsts = database.call_many([_range(key, start, batch) for key in sets])

    def members(key: str, first: list[bytes]) -> Iterator[bytes]:
        yield from first
        if len(first) == batch:
            yield from database.call(*_range(key, b"(" + first[-1], count))

    merged = heapq.merge(
        *(members(key, first) for key, first in zip(sets, firsts, strict=True) if first)
    )
    return [member.decode() for member in islice(merged, count)]


def _range(key: str, start: bytes, count: int) -> tuple[Argument, ...]:
    return ("ZRANGE", key, start, "+", "BYLEX", "LIMIT", 0, count)
