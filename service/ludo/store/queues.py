"""Work that falls due at a time: a sorted set on each shard, from which any worker may lease.

Workers look regularly only at the queue of timers. Each other queue keeps a watchdog there, on each
shard where it has work, which falls due just after its first job and makes a worker look.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ludo.accounts.credentials import digest
from ludo.store import keys, scripts
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database

LEASE_MS = 4000
# A deadline waits this long after a failed try or a lost reply. Trying one twice does no harm.
TIMER_LEASE_MS = 1000
WATCHDOG_MS = 500  # after a job is due, by when the worker that queued it has usually done it
SOON_MS = 5000  # a worker's regular look finds any later timer in good time


class Job(NamedTuple):
    shard: int
    name: str


class Lease(NamedTuple):
    now: int
    jobs: list[Job]
    next_due: int | None


class DueQueue:
    def __init__(self, database: Database, name: str) -> None:
        self.name = name
        self._database = database
        # Named like ids, so that release 1.0.0 quietly drops them.
        self._watchdogs = [
            keys.id_from("watchdog", bytes([shard]) + digest(name)) for shard in range(keys.SHARDS)
        ]
        self._lease_ms = TIMER_LEASE_MS if name in (keys.TIMERS, keys.JOBS) else LEASE_MS
        # What this worker has just scheduled, so that it need not wait for its next look.
        self._hints: dict[int, int] = {}
        self.hinted = threading.Event()

    def key(self, shard: int) -> str:
        return keys.shared(shard, self.name)

    def add(self, commit: Commit, job: Job, due: int, now: int) -> None:
        commit.write("ZADD", self.key(job.shard), due, job.name)
        if self.name != keys.TIMERS:
            timers, watchdog = self.watchdog(job.shard)
            commit.write("ZADD", timers, "LT", max(due, now) + WATCHDOG_MS, watchdog)
        if self.name != keys.TIMERS or due < now + SOON_MS:
            commit.if_maybe_made.append(partial(self.hint, job.shard, due))

    def remove(self, commit: Commit, job: Job) -> None:
        commit.write("ZREM", self.key(job.shard), job.name)

    def earliest(self, shards: Sequence[int]) -> dict[int, int | None]:
        """When the first job of each is due, if it has one. A shard that is down is left out."""
        firsts = [("ZRANGE", self.key(shard), 0, 0, "WITHSCORES") for shard in shards]
        replies = zip(shards, self._database.call_many(firsts, where_possible=True), strict=True)
        return {s: int(first[1]) if first else None for s, first in replies if first is not None}

    def count_busy_shards(self) -> int | None:
        """In one command, which a cluster, or a proxy in front of one, cannot answer."""
        if self._database.topology.url.kind != "cluster":
            with suppress(Unavailable):
                return int(self._database.call("EXISTS", *map(self.key, range(keys.SHARDS))))
        return None

    def now(self) -> int:
        return self._database.now()

    def lease(self, shard: int, most: int) -> Lease:
        arguments = (most, self._lease_ms)
        now, taken, first = self._database.run(scripts.LEASE, [self.key(shard)], arguments)
        jobs = [Job(shard, name.decode(errors="replace")) for name in taken]
        return Lease(now, jobs, first and int(first))

    def watchdog(self, shard: int) -> tuple[str, str]:
        """Its queue's key, and its name."""
        return keys.shared(shard, keys.TIMERS), self._watchdogs[shard]

    def attend_watchdog(self, shard: int) -> None:
        """If a job comes meanwhile, the guard fails and the watchdog soon falls due again."""
        first = self.earliest([shard])[shard]
        commit, (timers, watchdog) = Commit(allow_oom=True), self.watchdog(shard)
        commit.expect(0, "ZCOUNT", self.key(shard), "-inf", f"({'inf' if first is None else first}")
        if first is None:
            commit.write("ZREM", timers, watchdog)
        else:
            commit.write("ZADD", timers, max(first, self.now()) + WATCHDOG_MS, watchdog)
            self.hint(shard, first)
        commit.send(self._database)

    def hint(self, shard: int, due: int) -> None:
        self._hints[shard] = min(due, self._hints.get(shard, due))
        self.hinted.set()

    def take_hints(self) -> dict[int, int]:
        self.hinted.clear()
        hints, self._hints = self._hints, {}
        return dict(hints)
