"""What the steps of a migration share. Each can be cut short, repeated, or run twice at once."""

import logging
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from msgspec import DecodeError, msgpack

from ludo.store import codec
from ludo.store.commit import Commit
from ludo.store.errors import Unreadable
from ludo.store.keys import SHARDS
from ludo.store.redis.database import Argument, Database
from ludo.store.replication import await_replicas
from ludo.store.transaction import MAX_ATTEMPTS

log = logging.getLogger(__name__)

BATCH = 200
DAMAGE = (Unreadable, DecodeError, zlib.error, LookupError, TypeError, ValueError, AttributeError)

T = TypeVar("T")
Fields = dict[str, Any]  # a stored struct, as plain MessagePack


class OldDocument(NamedTuple):
    key: str
    revision: str
    fields: Fields

    def guarded(self) -> Commit:
        commit = Commit()
        commit.expect(self.revision, "HGET", self.key, "revision")
        return commit


def scan(database: Database, pattern: str) -> Iterator[list[str]]:
    """The keys whose names on a shard match."""
    found: list[str] = []
    for keys in database.scan(f"ludo:{{*}}:{pattern}"):
        found += keys
        while len(found) >= BATCH:
            yield list(dict.fromkeys(found[:BATCH]))  # a scan may give a key twice
            del found[:BATCH]
    if found:
        yield list(dict.fromkeys(found))


def shard_in(key: str) -> int:
    return int(key[key.index("{") + 1 : key.index("}")])


def name_in(key: str) -> str:
    return key.partition("}:")[2]


def last_part(key: str) -> str:
    return key.rpartition(":")[2]


def read_each(
    database: Database, command: str, keys: Iterable[str], *rest: Argument
) -> dict[str, Any]:
    """By key, the replies that are not empty. A key of the wrong type has none."""

    def read(keys: Sequence[str]) -> Iterable[tuple[str, Any]]:
        return zip(keys, database.call_many([(command, key, *rest) for key in keys]), strict=True)

    return {key: reply for part in around_damage([*keys], read) for key, reply in part if reply}


def older_keys(database: Database, keys: Sequence[str]) -> list[str]:
    older = []
    for key, found in read_each(database, "HGET", keys, "format").items():
        with unless_unreadable(key):
            if int(found) < codec.FORMAT:
                older.append(key)
    return older


def read_old(database: Database, keys: Sequence[str]) -> list[OldDocument]:
    """Those of the documents that are in an older format, and can be read."""
    keys, documents = older_keys(database, keys), []
    replies = read_each(database, "HMGET", keys, "format", "revision", "state")
    for key, (stored_format, revision, state) in replies.items():
        if state and int(stored_format) < codec.FORMAT:
            with unless_unreadable(key):
                documents.append(OldDocument(key, revision.decode(), dict(msgpack.decode(state))))
    return documents


def convert(
    database: Database, keys: Sequence[str], stage: Callable[[Sequence[str]], dict[str, Commit]]
) -> int:
    """Stages a commit for each key that needs one, and again if it loses a race. Counts them."""
    done = 0
    for _ in attempts():
        if not (keys and (commits := stage(keys))):
            break
        outcomes = send(database, list(commits.values()))
        keys = [key for key, is_made in zip(commits, outcomes, strict=True) if not is_made]
        done += len(commits) - len(keys)
    return done


def attempts() -> Iterator[int]:
    """A guard that never holds is on a damaged key, and must not be tried for ever."""
    yield from range(MAX_ATTEMPTS)
    raise Unreadable("A stored value is not what it was just read to be.")


def send(database: Database, commits: Sequence[Commit]) -> list[bool]:
    """A later step may be on another server, so a failover must not undo this one."""
    outcomes = Commit.send_all(database, commits)
    if commits:
        await_replicas(database, *range(SHARDS))
    return outcomes


def around_damage(keys: Sequence[str], work: Callable[[Sequence[str]], T]) -> list[T]:
    """Does the work in as many parts as it takes to leave out each key that makes it fail."""
    if len(keys) == 1:
        with unless_unreadable(keys[0]):
            return [work(keys)]
        return []
    try:
        return [work(keys)] if keys else []
    except DAMAGE:
        half = len(keys) // 2
        return around_damage(keys[:half], work) + around_damage(keys[half:], work)


@contextmanager
def unless_unreadable(key: str) -> Iterator[None]:
    """One damaged value must not keep the service from starting."""
    try:
        yield
    except DAMAGE:
        log.warning("%s holds or refers to something damaged, which is not migrated.", key)
