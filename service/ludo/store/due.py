"""Work that falls due at a time: a sorted set on each shard, from which any worker may lease."""

import threading
from typing import NamedTuple

from ludo.store import keys, scripts
from ludo.store.redis.database import Database

LEASE_MS = 4000
# A deadline waits this long after a failed try or a lost reply. Trying one twice does no harm.
TIMER_LEASE_MS = 1000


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
        self._lease_ms = TIMER_LEASE_MS if name == keys.TIMERS else LEASE_MS
        # What this worker has just scheduled, so that it need not wait for its next look.
        self._hints: dict[int, int] = {}
        self.hinted = threading.Event()

    def key(self, shard: int) -> str:
        return keys.shared(shard, self.name)

    def earliest(self) -> tuple[int, dict[int, int]]:
        """The time, and when each shard that has any work has its first."""
        firsts = [("ZRANGE", self.key(s), 0, 0, "WITHSCORES") for s in range(keys.SHARDS)]
        replies = self._database.call_many(firsts, where_possible=True)
        due = {shard: int(reply[1]) for shard, reply in enumerate(replies) if reply}
        return self._database.now(), due

    def lease(self, shard: int, most: int) -> Lease:
        arguments = (most, self._lease_ms)
        now, taken, first = self._database.run(scripts.LEASE, [self.key(shard)], arguments)
        jobs = [Job(shard, name.decode(errors="replace")) for name in taken]
        return Lease(now, jobs, first and int(first))

    def hint(self, shard: int, due: int) -> None:
        self._hints[shard] = min(due, self._hints.get(shard, due))
        self.hinted.set()

    def take_hints(self) -> dict[int, int]:
        self.hinted.clear()
        hints, self._hints = self._hints, {}
        return dict(hints)
