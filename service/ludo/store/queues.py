"""Work that falls due at a time: a sorted set on each shard, from which any worker may lease."""

import threading
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from ludo.store import keys, scripts
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

LEASE_MS = 4000
# A deadline waits this long after a failed try or a lost reply. Trying one twice does no harm.
TIMER_LEASE_MS = 1000
SOON_MS = 5000  # a poll finds any later job in good time
SET_ASIDE_MS = 60 * 60 * 1000


class Job(NamedTuple):
    shard: int
    name: str

    def __str__(self) -> str:
        """Without its arguments, which may hold users' text."""
        return self.name.partition(" ")[0]


class Lease(NamedTuple):
    now: int
    jobs: list[Job]
    next_due: int | None


class Overdue(NamedTuple):
    jobs: int
    longest_ms: int


class DueQueue:
    def __init__(self, database: Database, name: str, lease_ms: int = LEASE_MS) -> None:
        self.name = name
        self._database = database
        self._lease_ms = lease_ms
        # What this worker has just scheduled, so that it need not wait for its next poll.
        self._hints: dict[int, int] = {}
        self.hinted = threading.Event()

    def key(self, shard: int) -> str:
        return keys.shared(shard, f"queue:{self.name}")

    def add(self, commit: Commit, job: Job, due: int, now: int | None = None) -> None:
        """With `now`, this worker starts it on time even if that is before its next poll."""
        commit.write("ZADD", self.key(job.shard), due, job.name)
        if now is not None and due < now + SOON_MS:
            commit.afterwards.append(partial(self.hint, job.shard, due))

    def remove(self, commit: Commit, job: Job) -> None:
        commit.write("ZREM", self.key(job.shard), job.name)

    def holds(self, job: Job) -> bool:
        return self._database.call("ZSCORE", self.key(job.shard), job.name) is not None

    def set_aside(self, job: Job) -> None:
        """For a while, in case someone repairs what it could not read."""
        commit = Commit(allow_oom=True)
        commit.write("ZADD", self.key(job.shard), "XX", self.now() + SET_ASIDE_MS, job.name)
        commit.send(self._database)

    def poll(self) -> dict[int, int | None]:
        """When each shard's first job is due, if it has one. A shard that is down is left out."""
        firsts = [("ZRANGE", self.key(shard), 0, 0, "WITHSCORES") for shard in range(keys.SHARDS)]
        replies = enumerate(self._database.call_many(firsts, where_possible=True))
        return {s: int(first[1]) if first else None for s, first in replies if first is not None}

    def overdue(self, now: int) -> Overdue:
        """The jobs that a running worker would have begun by now."""
        counts = [("ZCOUNT", self.key(shard), 0, now - SOON_MS) for shard in range(keys.SHARDS)]
        if not (count := sum(self._database.call_many(counts))):
            return Overdue(0, 0)
        return Overdue(count, now - min(filter(None, self.poll().values()), default=now))

    def lease(self, most: Mapping[int, int]) -> dict[int, Lease]:
        """So many jobs of each shard, in one round trip. A shard that is down is left out."""
        runs = [([self.key(shard)], (count, self._lease_ms)) for shard, count in most.items()]
        replies = self._database.run_many(scripts.LEASE, runs, where_possible=True)
        leases = {}
        for shard, reply in zip(most, replies, strict=True):
            if reply:
                now, names, first = reply
                jobs = [Job(shard, name.decode(errors="replace")) for name in names]
                leases[shard] = Lease(now, jobs, first and int(first))
        return leases

    def now(self) -> int:
        return self._database.now()

    def hint(self, shard: int, due: int) -> None:
        self._hints[shard] = min(due, self._hints.get(shard, due))
        self.hinted.set()

    def take_hints(self) -> dict[int, int]:
        self.hinted.clear()
        hints, self._hints = self._hints, {}
        return dict(hints)


class Queues:
    """They are apart so that nothing that people wait for stands behind slower work."""

    def __init__(self, database: Database) -> None:
        self.timers = DueQueue(database, "timers", TIMER_LEASE_MS)  # and messages
        self.bots = DueQueue(database, "bots")  # games that nobody is playing
        self.deliveries = DueQueue(database, "deliveries")  # which wait for other people's servers
