"""A document is a value in one hash, with its format and a revision that guards each change."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ludo.store import codec, keys, receipts, scripts, short_receipts
from ludo.store.commit import Commit
from ludo.store.errors import OlderFormat, Unreadable
from ludo.store.receipts import Receipt
from ludo.store.redis.database import Database, milliseconds


class Document(Struct, frozen=True, omit_defaults=True, kw_only=True):
    # Random, and new with every write. After a failover, a counter could name two histories.
    revision: str = ""


D = TypeVar("D", bound=Document)


class Ref(NamedTuple, Generic[D]):
    """Where a document is, and what it holds."""

    kind: type[D]
    shard: int
    name: str
    prefix: str = ""  # of its key
    log_prefix: str = ""  # of the key of its log, if it has one

    @property
    def key(self) -> str:
        return keys.shared(self.shard, self.prefix + self.name)

    @property
    def log_key(self) -> str:
        return keys.shared(self.shard, self.log_prefix + self.name)


class LogPart(NamedTuple):
    """A log is a list, whose start may have been packed into the document's hash."""

    packed: bytes | None
    entries: list[bytes]
    length: int  # of the whole log


class Loaded(NamedTuple, Generic[D]):
    now: int  # by Redis's clock, which all workers share
    value: D | None
    receipt: Receipt | None
    log: LogPart


def load(
    database: Database, ref: Ref[D], receipt_id: bytes | None = None, after: int = 0, limit: int = 0
) -> Loaded[D]:
    """All at one instant. With a `limit`, also that many entries of its log, past `after`."""
    key, field = ref.key, b""
    names = [key, ref.log_key if ref.log_prefix else key]
    if receipt_id:
        names.append(receipts.key_of(ref.shard, receipt_id))
    if receipt_id and ref.log_prefix:
        short_key, field = short_receipts.place(ref.name, receipt_id)
        names.append(short_key)
    reply = database.run(scripts.LOAD, names, (after, limit, field))
    seconds, microseconds, stored_format, state, whole, short, *log = reply
    try:
        value = codec.decode_state(ref.kind, stored_format, state) if state else None
    except OlderFormat:
        database.migrate_key(key)
        return load(database, ref, receipt_id, after, limit)
    now = milliseconds(seconds, microseconds)
    receipt = short and short_receipts.decode(short, ref.name, now)
    return Loaded(now, value, receipt or (whole and codec.decode(Receipt, whole)), LogPart(*log))


def get(database: Database, ref: Ref[D]) -> D | None:
    return _decoded(database, ref, *database.call("HMGET", ref.key, "format", "state"))


def get_many(database: Database, refs: Sequence[Ref[D]]) -> dict[Ref[D], D]:
    """Those that are there and can be read."""
    replies = database.call_many([("HMGET", ref.key, "format", "state") for ref in refs])
    found = {}
    for ref, reply in zip(refs, replies, strict=True):
        with suppress(Unreadable):
            if value := _decoded(database, ref, *reply):
                found[ref] = value
    return found


def expect(commit: Commit, ref: Ref[D], loaded: D | None) -> None:
    commit.expect(loaded.revision if loaded else None, "HGET", ref.key, "revision")


def delete(commit: Commit, ref: Ref[D], loaded: D) -> None:
    expect(commit, ref, loaded)
    commit.write("DEL", ref.key)


def save(commit: Commit, ref: Ref[D], before: D | None, after: D) -> None:
    expect(commit, ref, before)
    write(commit, ref.key, replace(after, revision=new_revision()))


def write(commit: Commit, key: str, value: Document) -> bytes:
    """With no guard, and the revision that it has. Returns its encoding."""
    state = codec.encode(value)
    commit.write("HSET", key, "format", codec.FORMAT, "revision", value.revision, "state", state)
    return state


def new_revision() -> str:
    return secrets.token_hex(8)


def _decoded(database: Database, ref: Ref[D], stored_format: bytes, state: bytes) -> D | None:
    try:
        return codec.decode_state(ref.kind, stored_format, state) if state else None
    except OlderFormat:
        database.migrate_key(ref.key)
        return get(database, ref)
