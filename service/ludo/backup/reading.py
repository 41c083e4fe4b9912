"""Keys, read as parts. One that changes meanwhile may come out torn, and must be read again."""

from collections.abc import Generator, Iterator, Sequence
from itertools import count
from typing import Any

from ludo.backup.parts import Entries, Kind, Part, Value
from ludo.store.errors import Unreadable
from ludo.store.redis.database import Command
from ludo.store.redis.session import Session

CHUNK = 500  # items of a collection, so that no command holds Redis up

# It yields each command that it needs, is sent the reply, and adds its parts to a list.
Reading = Generator[Command, Any, None]


class Reader:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._last_ids: dict[bytes, bytes] = {}  # by stream
        self._parts: list[Part] = []

    def read(self, keys: Sequence[bytes]) -> Iterator[list[Part]]:
        """The keys are read side by side, a chunk of each in a round trip."""
        facts = self._session.ask_many([(ask, k) for k in keys for ask in ("TYPE", "PEXPIRETIME")])
        readings = map(self._reading, keys, facts[::2], facts[1::2])
        replies: dict[Reading, Any] = dict.fromkeys(readings)
        while replies:
            commands = {r: command for r, reply in replies.items() if (command := _step(r, reply))}
            replies = dict(zip(commands, self._session.ask_many([*commands.values()]), strict=True))
            parts, self._parts = self._parts, []
            if parts:
                yield parts

    def _reading(self, key: bytes, kind: bytes, expiry: int) -> Reading:
        expires_at = expiry if expiry > 0 else None
        last_id = self._last_ids.pop(key, None)
        match kind:
            case b"none":
                self._parts.append(Value(key, "none", []))
            case b"string":
                text = yield ("GET", key)
                items = [] if text is None else [text]
                self._parts.append(Value(key, "string", items, expires_at=expires_at))
            case b"hash":
                yield from self._hash(key, expires_at)
            case b"list":
                yield from self._ranks(key, "list", expires_at)
            case b"zset":
                yield from self._ranks(key, "zset", expires_at)
            case b"stream":
                yield from self._stream(key, last_id, expires_at)
            case _:
                name = key.decode(errors="replace")
                raise Unreadable(f"{name!r} is a {kind.decode()}, which Ludo never stores.")

    def _hash(self, key: bytes, expires_at: int | None) -> Reading:
        cursor = None
        while cursor != b"0":
            is_first = cursor is None
            cursor, items = (yield ("HSCAN", key, cursor or 0, "COUNT", CHUNK)) or (b"0", [])
            is_last = cursor == b"0"
            self._parts.append(Value(key, "hash", items, is_first, expires_at if is_last else None))

    def _ranks(self, key: bytes, kind: Kind, expires_at: int | None) -> Reading:
        for first in count(0, CHUNK):
            if kind == "list":
                items = (yield ("LRANGE", key, first, first + CHUNK - 1)) or []
                is_last = len(items) < CHUNK
            else:
                items = (yield ("ZRANGE", key, first, first + CHUNK - 1, "WITHSCORES")) or []
                items[::2], items[1::2] = items[1::2], items[::2]  # ZADD takes the score first
                is_last = len(items) < 2 * CHUNK
            self._parts.append(Value(key, kind, items, not first, expires_at if is_last else None))
            if is_last:
                return

    def _stream(self, key: bytes, last_id: bytes | None, expires_at: int | None) -> Reading:
        if not (oldest := (yield ("XRANGE", key, "-", "+", "COUNT", 1))):
            self._parts.append(Value(key, "none", []))
            return
        while True:
            start = b"(" + last_id if last_id else b"-"
            entries = (yield ("XRANGE", key, start, "+", "COUNT", CHUNK)) or []
            self._parts.append(Entries(key, entries, not last_id, oldest[0][0], expires_at))
            if last_id := entries[-1][0] if entries else last_id:
                self._last_ids[key] = last_id
            if len(entries) < CHUNK:
                return


def _step(reading: Reading, reply: Any) -> Command | None:
    try:
        return reading.send(reply)
    except StopIteration:
        return None
