import logging
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from ludo.pacing import paced
from ludo.store import scripts
from ludo.store.redis.database import Argument, Command, Database, ScriptRun
from ludo.store.redis.health import check_room

log = logging.getLogger(__name__)

# ElastiCache Serverless refuses a command of over 3,999 arguments. The keys count towards that.
MOST_LOOSE_ARGUMENTS = 2000


class Commit:
    """Guards and writes on one shard, which take effect together or not at all."""

    def __init__(self, *, allow_oom: bool = False) -> None:
        self.allow_oom = allow_oom  # for what frees memory, or takes only a bounded amount
        self.needs_room = False  # so it leaves the last tenth of maxmemory to the games in play
        # What this worker does once it has taken effect, such as telling a sweeper of a new job.
        self.afterwards: list[Callable[[], None]] = []
        self.afterwards_if_woken: list[Callable[[], None]] = []  # only if a WAKE queued a job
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

    def expect_list(self, reply: Sequence[bytes], read: Command) -> None:
        command, key, *rest = read
        self.expect(b" ".join(reply), str(command), str(key), *rest)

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
        if self.needs_room:
            check_room(database, next(iter(self._keys)))
        script = scripts.COMMIT_ALLOW_OOM if self.allow_oom else scripts.COMMIT
        return self._note(database.run(script, *self._run(), durable=True))

    @staticmethod
    def send_all(database: Database, commits: Sequence["Commit"]) -> list[bool]:
        """Each by itself, but in one round trip. It waits for no replica, and for no room."""
        replies = database.run_many(scripts.COMMIT_ALLOW_OOM, [each._run() for each in commits])
        return [commit._note(reply) for commit, reply in zip(commits, replies, strict=True)]

    def _run(self) -> ScriptRun:
        arguments: Sequence[Argument] = (self._guard_count, *self._guards, *self._writes)
        is_long = len(arguments) > MOST_LOOSE_ARGUMENTS
        return list(self._keys), [_joined(arguments)] if is_long else arguments

    def _note(self, reply: Any) -> bool:
        if reply == b"stale":
            return False
        woken, *errors = reply
        for error in errors:
            _warn_once(error, minute=time.monotonic() // 60)
        for step in self.afterwards + self.afterwards_if_woken if woken else self.afterwards:
            step()
        return True


def _joined(arguments: Sequence[Argument]) -> bytes:
    """Each as its length, a colon and its bytes."""
    words = (word if isinstance(word, bytes) else str(word).encode() for word in paced(arguments))
    return b"".join(b"%d:%b" % (len(word), word) for word in words)


@lru_cache(maxsize=16)
def _warn_once(error: bytes, minute: float) -> None:
    log.warning(
        "Commits go on, but Redis refuses a part of them. %s", error.decode(errors="replace")
    )
