"""Marks by which each part of a game's result is applied once, on whichever shard it belongs."""

from collections.abc import Iterable
from typing import NamedTuple

from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

# After the last part, a mark is needed only by a worker that is still at the same job.
KEPT_MS = 60 * 60 * 1000


class Mark(NamedTuple):
    shard: int
    game_id: str
    part: str

    def read(self, database: Database) -> bytes | None:
        value: bytes | None = database.call("GET", keys.counted(*self))
        return value

    def stage(self, commit: Commit, value: bytes = b"1") -> None:
        commit.expect(0, "EXISTS", keys.counted(*self))
        commit.write("SET", keys.counted(*self), value)


def let_expire(database: Database, marks: Iterable[Mark]) -> None:
    database.call_many([("PEXPIRE", keys.counted(*mark), KEPT_MS) for mark in marks])
