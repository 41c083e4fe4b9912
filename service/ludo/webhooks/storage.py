"""What each webhook has yet to be sent.

On each shard, a webhook has a cursor into its app's feed, so a backlog takes no memory of its own.
The queue holds a job for each cursor with unread events, and one for each event that failed and
will be tried again. Events that a cursor passes unsent are held as spans of the feed, which one
more job goes through.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ludo.store import codec, keys, scripts
from ludo.store.commit import Commit
from ludo.store.queues import LEASE_MS, WATCHDOG_MS, DueQueue, Job
from ludo.store.redis.database import Argument, Database
from ludo.webhooks.model import Attempt, Subject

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

    @property
    def held_name(self) -> str:
        return f"{self.name} held"


class Retry(NamedTuple):
    entry_id: str
    attempts: int  # so far
    has_own_id: bool = False  # release 1.0.0 queued it, and gave each webhook its own ids

    def job_name(self, cursor: DeliveryCursor) -> str:
        # A worker of 1.0.0 cannot parse the longer name, so it never sends one with the wrong id.
        prefix = cursor.name if self.has_own_id else f"{cursor.name} retry"
        return f"{prefix} {self.entry_id} {self.attempts}"


class Span(NamedTuple):
    """Entries of the feed that are yet to be sent."""

    after: str
    last: str | None = None  # a cursor's has no end
    failure: str | None = None  # it waits while this entry is among the failures


class Failures(NamedTuple):
    """The events of one shard whose first attempts have failed since its last success."""

    by_entry: dict[str, Subject]
    latest_at: int


class Move(NamedTuple):
    """A job's way past some entries."""

    start: str
    end: str
    entries: int = 0


def parse(job: Job) -> tuple[DeliveryCursor, Retry | None]:
    app_id, webhook_id, *rest = job.name.split()
    retry = Retry(rest[-2], int(rest[-1]), rest[0] != "retry") if len(rest) > 1 else None
    return DeliveryCursor(job.shard, app_id, webhook_id), retry


class DeliveryStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.queue = DueQueue(database, keys.DELIVERIES)

    def stage_wake(self, commit: Commit, shard: int, app_id: str, events: int, now: int) -> None:
        """Queues the cursors of the app's webhooks, if it has any."""
        queue, backlog = self.queue.key(shard), keys.delivery_backlog(shard)
        timers, watchdog = self.queue.watchdog(shard)
        commit.declare(queue, backlog, timers)
        arguments = (queue, backlog, events, now, timers, watchdog, now + WATCHDOG_MS)
        commit.write("WAKE", keys.delivery_cursors(shard, app_id), *arguments)
        commit.on_wake.append(partial(self.queue.hint, shard, now))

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
        cursor = DeliveryCursor(0, app_id, webhook_id)
        name, held = cursor.name, cursor.held_name
        for shard in range(keys.SHARDS):
            commit = Commit(allow_oom=True)
            commit.write("HDEL", keys.delivery_cursors(shard, app_id), name)
            commit.write("ZREM", self.queue.key(shard), name, held)
            commit.write("HDEL", keys.delivery_backlog(shard), name, held, f"{name} retrying")
            commit.write("DEL", keys.delivery_failures(shard, webhook_id))
            commit.write("DEL", keys.delivery_spans(shard, webhook_id))
            commit.send(self._database)

    def position(self, cursor: DeliveryCursor) -> str | None:
        found = self._database.call(
            "HGET", keys.delivery_cursors(cursor.shard, cursor.app_id), cursor.name
        )
        return found.decode() if found else None

    def unsent(self, job: Job) -> Span | None:
        """What a job goes through next: all after its cursor, or the first held span."""
        cursor, _ = parse(job)
        if job.name == cursor.name:
            position = self.position(cursor)
            return Span(position) if position else None
        found = self._database.call("LINDEX", keys.delivery_spans(job.shard, cursor.webhook_id), 0)
        return Span(*found.decode().split()) if found else None

    def failures(self, cursor: DeliveryCursor) -> Failures:
        key = keys.delivery_failures(cursor.shard, cursor.webhook_id)
        flat = [part.decode() for part in self._database.call("HGETALL", key)]
        fields = dict(zip(flat[::2], flat[1::2], strict=True))
        latest_at = int(fields.pop("at", 0))
        return Failures({at: Subject(*text.split()) for at, text in fields.items()}, latest_at)

    def pass_delivered(self, job: Job, move: Move) -> bool:
        """Like the next two, False if the cursor is closed or another worker has the job."""
        return self._advance(job, move, "delivered")

    def pass_failed(self, job: Job, move: Move, subject: Subject, retry_in_ms: int) -> bool:
        """Queues a retry of the last entry."""
        retry = Retry(move.end, 1).job_name(parse(job)[0])
        about = f"{subject.game_id} {subject.event_type}"
        return self._advance(job, move, "failed", about, retry, retry_in_ms)

    def pass_unsent(self, job: Job, move: Move, failure: str | None, probed: bool = False) -> bool:
        """Holds the entries while `failure` is listed. With none, they were not wanted."""
        return self._advance(job, move, "probed" if probed else "unsent", failure or "")

    def rest(self, job: Job, probe_in_ms: int) -> None:
        """Ends a job, or makes it due again if it has more to go through or to probe."""
        self._step(job, "rest", job.name, probe_in_ms)

    def end_retry(self, job: Job, delivered: bool) -> None:
        self._step(job, "settle", job.name, "delivered" if delivered else "dropped")

    def repeat_retry(self, job: Job, retry: Retry, again_in_ms: int) -> None:
        following = retry._replace(attempts=retry.attempts + 1).job_name(parse(job)[0])
        self._step(job, "settle", job.name, "failed", following, again_in_ms)

    def put_off(self, job: Job, milliseconds: int) -> None:
        self._step(job, "put_off", job.name, milliseconds)

    def pause(self, webhook_id: str, milliseconds: int) -> None:
        """Never shortens a pause."""
        commit, key = Commit(allow_oom=True), keys.delivery_pause(webhook_id)
        commit.write("SET", key, "", "NX", "PX", milliseconds)
        commit.write("PEXPIRE", key, milliseconds, "GT")
        commit.send(self._database)

    def pause_left_ms(self, webhook_id: str) -> int:
        return max(int(self._database.call("PTTL", keys.delivery_pause(webhook_id))), 0)

    def drop(self, job: Job) -> None:
        self._database.call("ZREM", self.queue.key(job.shard), job.name)

    def backlog(self) -> int:
        reads = [("HVALS", keys.delivery_backlog(shard)) for shard in range(keys.SHARDS)]
        return sum(max(int(n), 0) for counts in self._database.call_many(reads) for n in counts)

    def note_attempts(self, webhook_id: str, attempts: Sequence[Attempt]) -> None:
        commit, key = Commit(allow_oom=True), keys.delivery_attempts(webhook_id)
        commit.write("LPUSH", key, *map(codec.encode, attempts))
        commit.write("LTRIM", key, 0, ATTEMPTS_KEPT - 1)
        commit.write("EXPIRE", key, ATTEMPTS_TTL_SECONDS)
        commit.send(self._database)

    def attempts(self, webhook_id: str) -> list[Attempt]:
        """Newest first."""
        stored = self._database.call("LRANGE", keys.delivery_attempts(webhook_id), 0, -1)
        return [codec.decode(Attempt, attempt) for attempt in stored]

    def _advance(self, job: Job, move: Move, *outcome: Argument) -> bool:
        return self._step(job, "advance", job.name, *move, LEASE_MS, *outcome)

    def _step(self, job: Job, step: str, *arguments: Argument) -> bool:
        cursor, _ = parse(job)
        shard, app_id, webhook_id = cursor
        names = [
            self.queue.key(shard),
            keys.delivery_cursors(shard, app_id),
            keys.delivery_backlog(shard),
            keys.feed(shard, app_id),
            keys.delivery_failures(shard, webhook_id),
            keys.delivery_spans(shard, webhook_id),
        ]
        moved, due = self._database.run(scripts.DELIVERY, names, (step, cursor.name, *arguments))
        if due:
            self.queue.hint(shard, due)
        return bool(moved)
