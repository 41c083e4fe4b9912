"""What each webhook has yet to be sent.

On each shard, a webhook has a cursor into its app's feed, so a backlog takes no memory of its own.
The queue holds a job for each cursor with unread events, and one for each event that failed and
will be tried again.
"""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

from ludo.accounts.webhooks import Attempt
from ludo.store import codec, keys, scripts
from ludo.store.commit import Commit
from ludo.store.due import LEASE_MS, DueQueue, Job
from ludo.store.redis.database import Argument, Database

# A cursor stops at so many failed events, which keeps a dead receiver cheap.
MAX_RETRYING = 32
ATTEMPTS_KEPT = 200
ATTEMPTS_TTL_SECONDS = 7 * 24 * 60 * 60


class DeliveryCursor(NamedTuple):
    """Names the cursor of one webhook on one shard."""

    shard: int
    app_id: str
    webhook_id: str

    @property
    def name(self) -> str:
        return f"{self.app_id} {self.webhook_id}"


class Retry(NamedTuple):
    entry_id: str
    attempts: int  # so far


class CursorState(Enum):
    """Whether a worker may go on from a cursor that it has moved."""

    OPEN = b"open"
    FULL = b"full"  # of events to try again
    LOST = b"lost"  # it is closed, or another worker has it


def parse(job: Job) -> tuple[DeliveryCursor, Retry | None]:
    app_id, webhook_id, *retry = job.name.split()
    return DeliveryCursor(job.shard, app_id, webhook_id), Retry(
        retry[0], int(retry[1])
    ) if retry else None


def stage_wake(commit: Commit, shard: int, app_id: str, events: int, now: int) -> None:
    queue, backlog = keys.shared(shard, keys.DELIVERIES), keys.delivery_backlog(shard)
    commit.declare(queue, backlog)
    commit.write("WAKE", keys.delivery_cursors(shard, app_id), queue, backlog, events, now)


class DeliveryStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.queue = DueQueue(database, keys.DELIVERIES)

    def open_cursors(self, app_id: str, webhook_id: str, positions: Sequence[object]) -> None:
        name = DeliveryCursor(0, app_id, webhook_id).name
        self._database.call_many(
            [
                ("HSETNX", keys.delivery_cursors(shard, app_id), name, str(at))
                for shard, at in enumerate(positions)
            ]
        )

    def close_cursors(self, app_id: str, webhook_id: str) -> None:
        """Their retries go as they fall due."""
        name = DeliveryCursor(0, app_id, webhook_id).name
        for shard in range(keys.SHARDS):
            commit = Commit()
            commit.write("HDEL", keys.delivery_cursors(shard, app_id), name)
            commit.write("ZREM", self.queue.key(shard), name)
            commit.write("HDEL", keys.delivery_backlog(shard), name, f"{name} retrying")
            commit.send(self._database)

    def position(self, cursor: DeliveryCursor) -> str | None:
        found = self._database.call(
            "HGET", keys.delivery_cursors(cursor.shard, cursor.app_id), cursor.name
        )
        return found.decode() if found else None

    def advance(
        self, cursor: DeliveryCursor, start: str, end: str, read: int, retry_in_ms: int | None
    ) -> CursorState:
        """Moves past some entries, of which the last may have failed."""
        retry = f"{cursor.name} {end} 1" if retry_in_ms is not None else ""
        return CursorState(
            self._step(cursor, "advance", start, end, read, retry, retry_in_ms or 0, LEASE_MS)
        )

    def rest(self, cursor: DeliveryCursor) -> None:
        """Ends a cursor's job, or makes it due again if events have come since."""
        self._step(cursor, "rest")

    def settle(
        self, cursor: DeliveryCursor, job: Job, retry: Retry, again_in_ms: int | None
    ) -> None:
        following = f"{cursor.name} {retry.entry_id} {retry.attempts + 1}"
        self._step(
            cursor, "settle", job.name, "" if again_in_ms is None else following, again_in_ms or 0
        )

    def put_off(self, job: Job, milliseconds: int) -> None:
        self._step(parse(job)[0], "put_off", job.name, milliseconds)

    def drop(self, job: Job) -> None:
        self._database.call("ZREM", self.queue.key(job.shard), job.name)

    def backlog(self) -> int:
        reads = [("HVALS", keys.delivery_backlog(shard)) for shard in range(keys.SHARDS)]
        return sum(max(int(n), 0) for counts in self._database.call_many(reads) for n in counts)

    def note_attempts(self, webhook_id: str, attempts: Sequence[Attempt]) -> None:
        commit, key = Commit(), keys.delivery_attempts(webhook_id)
        commit.write("LPUSH", key, *map(codec.encode, attempts))
        commit.write("LTRIM", key, 0, ATTEMPTS_KEPT - 1)
        commit.write("EXPIRE", key, ATTEMPTS_TTL_SECONDS)
        commit.send(self._database)

    def attempts(self, webhook_id: str) -> list[Attempt]:
        """Newest first."""
        stored = self._database.call("LRANGE", keys.delivery_attempts(webhook_id), 0, -1)
        return [codec.decode(Attempt, attempt) for attempt in stored]

    def _step(self, cursor: DeliveryCursor, step: str, *arguments: Argument) -> Any:
        shard, app_id, _ = cursor
        names = [
            self.queue.key(shard),
            keys.delivery_cursors(shard, app_id),
            keys.delivery_backlog(shard),
            keys.feed(shard, app_id),
        ]
        reply = self._database.run(
            scripts.DELIVERY, names, (step, cursor.name, MAX_RETRYING, *arguments)
        )
        if isinstance(reply, int):
            self.queue.hint(shard, reply)
        return reply
