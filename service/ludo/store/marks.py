"""A job may run twice. So each of its commits leaves a mark, and fails if that is there already."""

from collections.abc import Iterable
from typing import NamedTuple

from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

# After its last commit, a job runs again only if its worker died just then.
KEPT_MS = 24 * 60 * 60 * 1000


class Mark(NamedTuple):
    shard: int
    cause: str  # the id of what the job is about
    part: str

    @property
    def key(self) -> str:
        return keys.shared(self.shard, f"counted:{self.cause}:{self.part}")

    def read(self, database: Database) -> bytes | None:
        value: bytes | None = database.call("GET", self.key)
        return value

    def stage(self, commit: Commit, value: bytes = b"1") -> None:
        commit.expect(0, "EXISTS", self.key)
        commit.write("SET", self.key, value)


def let_expire(database: Database, marks: Iterable[Mark]) -> None:
    database.call_many([("PEXPIRE", mark.key, KEPT_MS) for mark in marks])
