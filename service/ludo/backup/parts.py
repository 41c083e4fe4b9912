"""What a backup holds. Parts apply in order, so a later copy of a key replaces an earlier one."""

from typing import Literal

from msgspec import Struct

from ludo.migrations.status import FORMAT_KEY

PREFIX = "ludo:"
# What a service leaves in a store where nobody has made anything.
BOOKKEEPING = (b"format", b"migration:", b"barrier", b"allowance:", b"guest-scan")

Kind = Literal["none", "string", "hash", "list", "zset"]  # as TYPE names them


class Value(Struct, array_like=True, tag=0):
    """A key's contents, or a chunk of them. The kind "none" says that the key has gone."""

    key: bytes
    kind: Kind
    items: list[bytes]  # as the command that writes them takes them
    is_first: bool = True
    expires_at: int | None = None  # only in the last chunk


class Entries(Struct, array_like=True, tag=1):
    """What a stream has gained. Streams are long, and change only at their ends."""

    key: bytes
    entries: list[tuple[bytes, list[bytes]]]  # each one's id and fields
    is_first: bool
    oldest_id: bytes  # any before it have been trimmed
    expires_at: int | None


Part = Value | Entries


def is_data(key: bytes) -> bool:
    return not key.partition(b"}:")[2].startswith(BOOKKEEPING)


def is_format(part: Part) -> bool:
    return part.key == FORMAT_KEY.encode()


def format_after(parts: list[Part], before: int | None) -> int | None:
    """What the store says of its format once these apply. Release 1.1.0 says nothing."""
    for part in filter(is_format, parts):
        stated = part.items[0] if isinstance(part, Value) and part.items else b""
        before = int(stated) if stated.removeprefix(b"-").isdigit() else None
    return before
