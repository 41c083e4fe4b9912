"""What each webhook has yet to be sent.

A webhook has a lane on each shard, which is a cursor into its app's feed there. So a backlog takes
no memory of its own. The queue holds a job for each lane with unread events, and one for each
event that failed and will be tried again.
"""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

from ludo.game.accounts import Attempt
from ludo.store import codec, keys, scripts
from ludo.store.commit import Commit
from ludo.store.database import Argument, Database
from ludo.store.due import LEASE_MS, DueQueue, Job

QUEUE, BACKLOG = "deliveries", "backlog"
# A lane stops at so many failed events, which keeps a dead receiver cheap.
MAX_RETRYING = 32
ATTEMPTS_KEPT = 200
ATTEMPTS_TTL_SECONDS = 7 * 24 * 60 * 60


class Lane(NamedTuple):
    shard: int
    app_id: str
    webhook_id: str

    @property
    def name(self) -> str:
        return f"{self.app_id} {self.webhook_id}"


class Retry(NamedTuple):
    entry_id: str
    attempts: int  # so far


class Way(Enum):
    """What lies ahead of a worker on a lane."""

    OPEN = b"open"
    FULL = b"full"  # of events to try again
    LOST = b"lost"  # it is closed, or another worker has it


def parse(job: Job) -> tuple[Lane, Retry | None]:
    app_id, webhook_id, *retry = job.name.split()
    return Lane(job.shard, app_id, webhook_id), Retry(retry[0], int(retry[1])) if retry else None


def stage_wake(commit: Commit, shard: int, app_id: str, events: int, now: int) -> None:
    queue, backlog = keys.shared(shard, QUEUE), keys.shared(shard, BACKLOG)
    commit.declare(queue, backlog)
    commit.write("WAKE", _lanes(shard, app_id), queue, backlog, events, now)


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.queue = DueQueue(database, QUEUE)

    def open_lanes(self, app_id: str, webhook_id: str, cursors: Sequence[object]) -> None:
        name = Lane(0, app_id, webhook_id).name
        self._database.call_many(
            [("HSETNX", _lanes(shard, app_id), name, str(at)) for shard, at in enumerate(cursors)]
        )

    def close_lanes(self, app_id: str, webhook_id: str) -> None:
        """Their retries go as they fall due."""
        name = Lane(0, app_id, webhook_id).name
        for shard in range(keys.SHARDS):
            commit = Commit()
            commit.write("HDEL", _lanes(shard, app_id), name)
            commit.write("ZREM", self.queue.key(shard), name)
            commit.write("HDEL", keys.shared(shard, BACKLOG), name, f"{name} retrying")
            commit.send(self._database)

    def cursor(self, lane: Lane) -> str | None:
        found = self._database.call("HGET", _lanes(lane.shard, lane.app_id), lane.name)
        return found.decode() if found else None

    def advance(self, lane: Lane, start: str, end: str, read: int, retry_in_ms: int | None) -> Way:
        """Moves past some entries, of which the last may have failed."""
        retry = f"{lane.name} {end} 1" if retry_in_ms is not None else ""
        return Way(self._step(lane, "advance", start, end, read, retry, retry_in_ms or 0, LEASE_MS))

    def rest(self, lane: Lane) -> None:
        """Ends a lane's job, or makes it due again if events have come since."""
        self._step(lane, "rest")

    def settle(self, lane: Lane, job: Job, retry: Retry, again_in_ms: int | None) -> None:
        following = f"{lane.name} {retry.entry_id} {retry.attempts + 1}"
        self._step(
            lane, "settle", job.name, "" if again_in_ms is None else following, again_in_ms or 0
        )

    def put_off(self, job: Job, milliseconds: int) -> None:
        self._step(parse(job)[0], "put_off", job.name, milliseconds)

    def drop(self, job: Job) -> None:
        self._database.call("ZREM", self.queue.key(job.shard), job.name)

    def backlog(self) -> int:
        reads = [("HVALS", keys.shared(shard, BACKLOG)) for shard in range(keys.SHARDS)]
        return sum(max(int(n), 0) for counts in self._database.call_many(reads) for n in counts)

    def note_attempts(self, webhook_id: str, attempts: Sequence[Attempt]) -> None:
        commit, key = Commit(), _attempts(webhook_id)
        commit.write("LPUSH", key, *map(codec.encode, attempts))
        commit.write("LTRIM", key, 0, ATTEMPTS_KEPT - 1)
        commit.write("EXPIRE", key, ATTEMPTS_TTL_SECONDS)
        commit.send(self._database)

    def attempts(self, webhook_id: str) -> list[Attempt]:
        """Newest first."""
        stored = self._database.call("LRANGE", _attempts(webhook_id), 0, -1)
        return [codec.decode(Attempt, attempt) for attempt in stored]

    def _step(self, lane: Lane, step: str, *arguments: Argument) -> Any:
        shard, app_id, _ = lane
        names = [
            self.queue.key(shard),
            _lanes(shard, app_id),
            keys.shared(shard, BACKLOG),
            keys.feed(shard, app_id),
        ]
        reply = self._database.run(scripts.LANE, names, (step, lane.name, MAX_RETRYING, *arguments))
        if isinstance(reply, int):
            self.queue.hint(shard, reply)
        return reply


def _lanes(shard: int, app_id: str) -> str:
    return keys.shared(shard, f"lanes:{app_id}")


def _attempts(webhook_id: str) -> str:
    return keys.shared(keys.shard_of(webhook_id), f"attempts:{webhook_id}")
