"""Reading in order from keys that are spread over the shards.

An index is a sorted set on each shard, in the order of its members' text.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, TypeVar

from ludo.schemas import cursors
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Command, Database

T = TypeVar("T")

IndexEntry = tuple[str, str]  # an index's name and a member


def newest_first(created_at: int, any_id: str) -> str:
    """A member."""
    return f"{10**13 - 1 - created_at:013}:{any_id}"


def id_in(member: str) -> str:
    return member.partition(":")[2]


def member_in(cursor: str | None, kind: str) -> str:
    """The last member of the page before, which must end with that kind of id."""
    if cursor is None:
        return ""
    place, _, last_id = (member := cursors.decode(cursor, str)).partition(":")
    if not (place.isascii() and place.isdigit() and keys.is_id(kind, last_id)):
        raise cursors.bad_cursor()
    return member


def stage_change(commit: Commit, shard: int, old: set[IndexEntry], new: set[IndexEntry]) -> None:
    for command, entries, score in (("ZREM", old - new, ()), ("ZADD", new - old, (0,))):
        for name, group in groupby(sorted(entries), itemgetter(0)):
            members = (word for _, member in group for word in (*score, member))
            commit.write(command, keys.shared(shard, name), *members)


def count_index(database: Database, names: Sequence[str]) -> int:
    return sum(database.call_many([("ZCARD", key) for key in keys_of_index(names)]))


def read_index(
    database: Database, names: Sequence[str], after: str, before: str | None, count: int
) -> list[str]:
    """The first members between two bounds, over all shards of one or more indexes."""
    sets, end = keys_of_index(names), f"({before}" if before else "+"

    def read(source: int, last: str | None, most: int) -> Command:
        return ("ZRANGE", sets[source], f"({last or after}", end, "BYLEX", "LIMIT", 0, most)

    members = merged(database, len(sets), count, read, lambda _, member: str(member.decode()))
    return list(islice(members, count))


def merged(
    database: Database,
    sources: int,
    wanted: int,
    read: Callable[[int, T | None, int], Command],
    parse: Callable[[int, Any], T],
) -> Iterator[T]:
    """`read(source, last, count)` asks a source for what follows `last`, or its start.

    Items spread evenly, so a few from each source nearly always do. One that runs dry is asked
    again, and the cost follows what is wanted rather than what is stored.
    """
    batch = min(wanted, 4 + 2 * wanted // keys.SHARDS)
    firsts = database.call_many([read(source, None, batch) for source in range(sources)])

    def items(source: int, reply: list[Any]) -> Iterator[Any]:
        asked = batch
        while reply:
            for raw in reply:
                yield (last := parse(source, raw))
            reply = database.call(*read(source, last, wanted)) if len(reply) == asked else []
            asked = wanted

    return iter(
        heapq.merge(*(items(source, first) for source, first in enumerate(firsts) if first))
    )


def keys_of_index(names: Sequence[str]) -> list[str]:
    return [keys.shared(shard, name) for name in names for shard in range(keys.SHARDS)]
