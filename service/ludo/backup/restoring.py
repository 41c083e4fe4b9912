"""Filling an empty store from a backup.

Until the last write, the store's format says that a restore is under way, which keeps services out.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

from ludo.backup.parts import Entries, Part, format_after, is_data, is_format
from ludo.backup.primaries import Primaries
from ludo.migrations.status import FORMAT_KEY, RESTORING, set_format
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.redis import presence
from ludo.store.redis.database import Command, Database
from ludo.store.redis.session import Session
from ludo.store.replication import await_replicas

WRITES = {"string": "SET", "hash": "HSET", "list": "RPUSH", "zset": "ZADD"}


class Occupied(Unavailable):
    """The store holds data, or is in use."""


def restore(database: Database, frames: Iterable[list[Part]]) -> Iterator[list[Part]]:
    """Yields each frame once it has been written."""
    with Primaries(database) as primaries, closing(presence.join(database)):
        primaries.confirm()
        if database.call("GET", FORMAT_KEY) != b"%d" % RESTORING:
            _refuse_data(primaries)
        if presence.count(database) > 1:
            raise Occupied("A service or another restore is using the store. Stop it first.")
        set_format(database, RESTORING)
        _clear(primaries)
        stored_format = yield from _fill(database, primaries, frames)
        primaries.confirm()
        if presence.count(database) > 1:
            raise Unavailable("A service or another restore began to use the store meanwhile.")
        if stored_format is None:  # as release 1.1.0 leaves it
            (commit := Commit(allow_oom=True)).write("DEL", FORMAT_KEY)
            commit.send(database)
        else:
            set_format(database, stored_format)


def _refuse_data(primaries: Primaries) -> None:
    if any(is_data(key) for _, batch in primaries.scan() for key in batch):
        raise Occupied("The store is not empty. Restore into a new one.")


def _clear(primaries: Primaries) -> None:
    """Of bookkeeping, and of what an unfinished restore wrote, perhaps from another file."""
    for session, batch in primaries.scan():
        session.ask_many([("UNLINK", key) for key in batch if key != FORMAT_KEY.encode()])


def _fill(
    database: Database, primaries: Primaries, frames: Iterable[list[Part]]
) -> Generator[list[Part], None, int | None]:
    """Returns the format, which it holds back."""
    stored_format = None
    # A stream must not expire by an early part's time, since later parts only add to it.
    stream_expiries: dict[bytes, int | None] = {}
    for parts in frames:
        stored_format = format_after(parts, stored_format)
        commands: defaultdict[Session, list[Command]] = defaultdict(list)
        for part in parts:
            if isinstance(part, Entries):
                stream_expiries[part.key] = part.expires_at
            else:
                stream_expiries.pop(part.key, None)
            if not is_format(part):
                commands[primaries.holder_of(part.key)] += _writes(part)
        for session, writes in commands.items():
            session.ask_many(writes)
        await_replicas(database, *range(keys.SHARDS))
        yield parts
    for key, expires_at in stream_expiries.items():
        if expires_at:
            primaries.holder_of(key).ask("PEXPIREAT", key, expires_at)
    await_replicas(database, *range(keys.SHARDS))
    return stored_format


def _writes(part: Part) -> Iterator[Command]:
    if part.is_first:
        yield ("UNLINK", part.key)
    if isinstance(part, Entries):
        for entry_id, fields in part.entries:
            yield ("XADD", part.key, entry_id, *fields)
        yield ("XTRIM", part.key, "MINID", part.oldest_id)
        return
    if part.items:
        yield (WRITES[part.kind], part.key, *part.items)
    if part.expires_at:
        yield ("PEXPIREAT", part.key, part.expires_at)
