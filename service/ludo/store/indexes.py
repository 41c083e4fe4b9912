"""Reading an index: a sorted set on each shard, in the order of its members' text."""

from collections.abc import Sequence
from itertools import islice

from ludo.store import keys
from ludo.store.merging import merged
from ludo.store.redis.database import Command, Database


def read_index(
    database: Database, names: Sequence[str], after: str, before: str | None, count: int
) -> list[str]:
    """The first members between two bounds, over all shards of one or more indexes."""
    sets = [keys.shared(shard, name) for name in names for shard in range(keys.SHARDS)]
    end = f"({before}" if before else "+"

    def read(source: int, last: str | None, most: int) -> Command:
        return ("ZRANGE", sets[source], f"({last or after}", end, "BYLEX", "LIMIT", 0, most)

    members = merged(database, len(sets), count, read, lambda _, member: str(member.decode()))
    return list(islice(members, count))
