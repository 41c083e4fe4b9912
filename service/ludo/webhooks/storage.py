"""What each webhook has yet to be sent, and how its receiver has been answering.

On each shard, a webhook has a cursor into its app's feed, so a backlog takes no memory of its own.
The queue holds a job for each cursor with unread events, and one for each event that failed and
will be tried again.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ludo.feed.storage import EntryId, FeedEntry, backlog_key, cursors_key, stream_key
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.documents import Ref
from ludo.store.queues import LEASE_MS, Job
from ludo.store.services import Services
from ludo.webhooks.model import Attempt, Webhooks

ATTEMPTS_KEPT = 200
ATTEMPTS_TTL_SECONDS = FAILURES_TTL_SECONDS = 7 * 24 * 60 * 60
ACCEPTING_MS = 60_000


def ref(app_id: str) -> Ref[Webhooks]:
    return Ref(Webhooks, keys.shard_of(app_id), f"webhooks:{app_id}")


def _key(kind: str, webhook_id: str) -> str:
    return keys.shared(keys.shard_of(webhook_id), f"{kind}:{webhook_id}")


attempts_key = partial(_key, "attempts")  # a list, newest first
accepting_key = partial(_key, "accepting")  # exists for a while after each success
pause_key = partial(_key, "pause")  # nothing is sent until it expires
backoff_key = partial(_key, "backoff")  # a hash: `failures` of first attempts since a success
probe_key = partial(_key, "probe")  # while backing off, nothing is sent until it expires


class DeliveryCursor(NamedTuple):
    """Names the cursor of one webhook on one shard."""

    shard: int
    app_id: str
    webhook_id: str

    @property
    def name(self) -> str:
        """Of its job, its position, and its count of unread events in the backlog."""
        return f"{self.app_id} {self.webhook_id}"

    @property
    def retries_name(self) -> str:
        """Of its count of retries in the backlog."""
        return f"{self.name} retrying"

    @property
    def job(self) -> Job:
        return Job(self.shard, self.name)


class Retry(NamedTuple):
    entry_id: EntryId
    attempts: int  # so far
    message_id: str
    refusals: int = 0  # retries that failed while the receiver was accepting other events

    def job(self, cursor: DeliveryCursor) -> Job:
        return Job(cursor.shard, " ".join(map(str, (cursor.name, *self))))


def parse(job: Job) -> tuple[DeliveryCursor, Retry | None]:
    app_id, webhook_id, *rest = job.name.split()
    cursor = DeliveryCursor(job.shard, app_id, webhook_id)
    if not rest:
        return cursor, None
    entry_id, attempts, message_id, refusals = rest
    return cursor, Retry(EntryId.parse(entry_id), int(attempts), message_id, int(refusals))


class DeliveryStore:
    """Its commits go on when Redis is full, since deliveries take little memory."""

    def __init__(self, services: Services) -> None:
        self._database, self.queue = services.database, services.queues.deliveries

    def open_cursors(self, app_id: str, webhook_id: str, positions: Sequence[object]) -> None:
        name = DeliveryCursor(0, app_id, webhook_id).name
        self._database.call_many(
            [
                ("HSETNX", cursors_key(shard, app_id), name, str(at))
                for shard, at in enumerate(positions)
            ]
        )

    def close_cursors(self, app_id: str, webhook_id: str) -> None:
        """Their retries go as they fall due."""
        for shard in range(keys.SHARDS):
            commit, cursor = Commit(allow_oom=True), DeliveryCursor(shard, app_id, webhook_id)
            commit.write("HDEL", cursors_key(shard, app_id), cursor.name)
            commit.write("HDEL", backlog_key(shard), cursor.name, cursor.retries_name)
            self.queue.remove(commit, cursor.job)
            commit.send(self._database)
        self.forget_failures(webhook_id)

    def position(self, cursor: DeliveryCursor) -> EntryId | None:
        found = self._database.call("HGET", cursors_key(cursor.shard, cursor.app_id), cursor.name)
        return EntryId.parse(found) if found else None

    def latest_entries(
        self, cursor: DeliveryCursor, after: EntryId, most: int, until: int | None = None
    ) -> list[FeedEntry]:
        """Newest first."""
        key = stream_key(cursor.shard, cursor.app_id)
        found = self._database.call("XREVRANGE", key, until or "+", f"({after}", "COUNT", most)
        return [FeedEntry(EntryId.parse(at), cursor.shard, fields) for at, fields in found]

    def advance(
        self,
        cursor: DeliveryCursor,
        start: EntryId,
        end: EntryId,
        entries: int,
        retry: Retry | None = None,
        retry_in_ms: int = 0,
    ) -> bool:
        """Also renews the lease. False if the cursor is closed or another worker has moved it."""
        commit, now = self._commit_at(cursor, start), self._database.now()
        backlog = backlog_key(cursor.shard)
        commit.write("HSET", cursors_key(cursor.shard, cursor.app_id), cursor.name, str(end))
        commit.write("HINCRBY", backlog, cursor.name, -entries)
        commit.write("ZADD", self.queue.key(cursor.shard), now + LEASE_MS, cursor.name)
        if retry:
            commit.write("HINCRBY", backlog, cursor.retries_name, 1)
            self.queue.add(commit, retry.job(cursor), now + retry_in_ms, now)
        return commit.send(self._database)

    def rest(self, cursor: DeliveryCursor, position: EntryId) -> None:
        """Ends the cursor's job, or makes it due again if there is more to read."""
        backlog, feed = backlog_key(cursor.shard), stream_key(cursor.shard, cursor.app_id)
        count, unread = self._database.call_many(
            [("HGET", backlog, cursor.name), ("XRANGE", feed, f"({position}", "+", "COUNT", 1)]
        )
        if not unread:
            commit = self._commit_at(cursor, position)
            commit.expect(count, "HGET", backlog, cursor.name)  # any new event changes it
            commit.write("HDEL", backlog, cursor.name)
            # Expired events leave a count, which another worker could clear and new events restore.
            if is_done := not int(count or 0):
                self.queue.remove(commit, cursor.job)
            if commit.send(self._database) and is_done:
                return
        self.put_off(cursor.job, 0)

    def count_retries(self, cursor: DeliveryCursor) -> int:
        backlog = backlog_key(cursor.shard)
        return int(self._database.call("HGET", backlog, cursor.retries_name) or 0)

    def end_retry(
        self, cursor: DeliveryCursor, retry: Retry, following: Retry | None, in_ms: int
    ) -> None:
        commit, job, queue = Commit(allow_oom=True), retry.job(cursor), self.queue.key(cursor.shard)
        if (due := self._database.call("ZSCORE", queue, job.name)) is None:
            return
        commit.expect(due, "ZSCORE", queue, job.name)
        commit.expect(1, "HEXISTS", cursors_key(cursor.shard, cursor.app_id), cursor.name)
        self.queue.remove(commit, job)
        if following is None:
            commit.write("HINCRBY", backlog_key(cursor.shard), cursor.retries_name, -1)
        else:
            now = self._database.now()
            self.queue.add(commit, following.job(cursor), now + in_ms, now)
        commit.send(self._database)

    def put_off(self, job: Job, milliseconds: int) -> None:
        commit, due = Commit(allow_oom=True), self._database.now() + milliseconds
        commit.write("ZADD", self.queue.key(job.shard), "XX", due, job.name)
        commit.send(self._database)
        self.queue.hint(job.shard, due)

    def drop(self, job: Job) -> None:
        self._database.call("ZREM", self.queue.key(job.shard), job.name)

    def pause(self, webhook_id: str, milliseconds: int) -> None:
        """Never shortens a pause."""
        commit, key = Commit(allow_oom=True), pause_key(webhook_id)
        commit.write("SET", key, "", "NX", "PX", milliseconds)
        commit.write("PEXPIRE", key, milliseconds, "GT")
        commit.send(self._database)

    def pause_and_failures(self, webhook_id: str) -> tuple[int, int]:
        """The milliseconds left of any pause, and the first attempts that have failed in a row."""
        left, failures = self._database.call_many(
            [("PTTL", pause_key(webhook_id)), ("HGET", backoff_key(webhook_id), "failures")]
        )
        return max(left, 0), int(failures or 0)

    def is_accepting(self, webhook_id: str) -> bool:
        return bool(self._database.call("EXISTS", accepting_key(webhook_id)))

    def count_failure(self, webhook_id: str) -> None:
        commit = Commit(allow_oom=True)
        commit.write("HINCRBY", backoff_key(webhook_id), "failures", 1)
        commit.write("EXPIRE", backoff_key(webhook_id), FAILURES_TTL_SECONDS)
        commit.send(self._database)

    def forget_failures(self, webhook_id: str) -> None:
        self._database.call("DEL", backoff_key(webhook_id), probe_key(webhook_id))

    def forget(self, webhook_id: str) -> None:
        """For one that has been deleted."""
        names = (attempts_key, accepting_key, pause_key)
        self._database.call("DEL", *(key(webhook_id) for key in names))

    def claim_probe(self, webhook_id: str, next_in_ms: int) -> int:
        """Gives 0 to one worker, and to the rest the milliseconds until the next probe."""
        commit, key = Commit(allow_oom=True), probe_key(webhook_id)
        if (left := int(self._database.call("PTTL", key))) > 0:
            return left
        commit.expect(0, "EXISTS", key)
        commit.write("SET", key, "", "PX", next_in_ms)
        return 0 if commit.send(self._database) else next_in_ms

    def backlogs(self) -> Counter[str]:
        """By app, the events that are still to be delivered."""
        reads = [("HGETALL", backlog_key(shard)) for shard in range(keys.SHARDS)]
        totals, unread = Counter[str](), []
        for shard, flat in enumerate(self._database.call_many(reads)):
            for name, count in zip(flat[::2], flat[1::2], strict=True):
                app_id, _, *of_retries = name.decode().split()
                if of_retries:
                    totals[app_id] += max(int(count), 0)
                elif int(count) > 0:
                    unread.append((shard, app_id, int(count)))
        # Events that expired unread are never counted off.
        lengths = self._database.call_many([("XLEN", stream_key(s, app)) for s, app, _ in unread])
        for (_, app_id, count), length in zip(unread, lengths, strict=True):
            totals[app_id] += min(count, length)
        return totals

    def note_attempts(self, webhook_id: str, attempts: Sequence[Attempt]) -> None:
        commit, key = Commit(allow_oom=True), attempts_key(webhook_id)
        commit.write("LPUSH", key, *map(codec.encode, attempts))
        commit.write("LTRIM", key, 0, ATTEMPTS_KEPT - 1)
        commit.write("EXPIRE", key, ATTEMPTS_TTL_SECONDS)
        if any(attempt.succeeded for attempt in attempts):
            commit.write("SET", accepting_key(webhook_id), "", "PX", ACCEPTING_MS)
        commit.send(self._database)

    def attempts(self, webhook_id: str) -> list[Attempt]:
        """Newest first."""
        stored = self._database.call("LRANGE", attempts_key(webhook_id), 0, -1)
        return [codec.decode(Attempt, attempt) for attempt in stored]

    def _commit_at(self, cursor: DeliveryCursor, position: EntryId) -> Commit:
        commit, cursors = Commit(allow_oom=True), cursors_key(cursor.shard, cursor.app_id)
        commit.expect(str(position), "HGET", cursors, cursor.name)
        return commit
