import logging
import time
from collections.abc import Callable
from functools import lru_cache

from ludo.store import scripts
from ludo.store.errors import NoRoom
from ludo.store.redis.database import Argument, Database

log = logging.getLogger(__name__)


class Commit:
    """Guards and writes on one shard, which take effect together or not at all."""

    def __init__(self, *, allow_oom: bool = False) -> None:
        self.allow_oom = allow_oom  # for what frees memory, or takes only a bounded amount
        self.needs_room = False  # so it leaves the last tenth of maxmemory to the games in play
        self.on_success: list[Callable[[], None]] = []
        self._keys: dict[str, None] = {}
        self._guard_count = 0
        self._guards: list[Argument] = []
        self._writes: list[Argument] = []

    @property
    def is_empty(self) -> bool:
        return not self._writes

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
        script = scripts.COMMIT_ALLOW_OOM if self.allow_oom else scripts.COMMIT
        reply = database.run(script, list(self._keys), arguments, durable=True)
        if reply == b"full":
            raise NoRoom("Redis is within a tenth of its maxmemory.")
        if reply == b"stale":
            return False
        for error in reply:
            _warn_once(error, minute=time.monotonic() // 60)
        for callback in self.on_success:
            callback()
        return True


@lru_cache(maxsize=16)
def _warn_once(error: bytes, minute: float) -> None:
    log.warning(
        "Commits go on, but Redis refuses a part of them. %s", error.decode(errors="replace")
    )
