from collections.abc import Callable

from ludo.store import scripts
from ludo.store.errors import NoRoom
from ludo.store.redis.database import Argument, Database


class Commit:
    """Guards and writes on one shard, which take effect together or not at all."""

    def __init__(self) -> None:
        self.needs_room = False  # set by what adds to the store, so that it gives way to play
        self.on_success: list[Callable[[], None]] = []
        self._keys: dict[str, None] = {}
        self._guard_count = 0
        self._guards: list[Argument] = []
        self._writes: list[Argument] = []

    def expect(self, reply: Argument | None, command: str, key: str, *rest: Argument) -> None:
        self._keys[key] = None
        self._guard_count += 1
        self._guards += ("" if reply is None else reply, 2 + len(rest), command, key, *rest)

    def write(self, command: str, key: str, *rest: Argument) -> None:
        self._keys[key] = None
        self._writes += (2 + len(rest), command, key, *rest)

    def publish(self, channel: str, message: bytes = b"") -> None:
        self._writes += (3, "SPUBLISH", channel, message)

    def declare(self, *keys: str) -> None:
        """Keys that a write uses besides its first."""
        self._keys |= dict.fromkeys(keys)

    def send(self, database: Database) -> bool:
        """False if a guard failed: someone else got there first."""
        arguments = (int(self.needs_room), self._guard_count, *self._guards, *self._writes)
        reply = database.run(scripts.COMMIT, list(self._keys), arguments, durable=True)
        if reply == b"full":
            raise NoRoom("Redis is within a tenth of its maxmemory.")
        if reply != b"done":
            return False
        for callback in self.on_success:
            callback()
        return True
