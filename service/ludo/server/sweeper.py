"""Leases a queue's jobs as they fall due, and runs them."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from math import ceil

from ludo.store.errors import Unavailable
from ludo.store.keys import SHARDS
from ludo.store.queues import DueQueue, Job

log = logging.getLogger(__name__)

# Looking at a shard is one command, and these looks are most of what an idle worker sends.
LOOK_SECONDS = 4.25  # how long a timer that another worker has set can go unseen here
SLOW_LOOK_SECONDS = 256.0  # for a queue with watchdogs, in case release 1.0.0 added to it
SHORTEST_STEP_SECONDS = 0.5
RETRY_SECONDS = 0.5


class Sweeper:
    """Knows when each shard's first job is due, and goes round the shards a few at a time."""

    def __init__(
        self,
        queue: DueQueue,
        handle: Callable[[Job], None],
        at_once: int,
        round_seconds: float = SLOW_LOOK_SECONDS,
    ) -> None:
        self._queue = queue
        self._handle = handle
        self._free = threading.Semaphore(at_once)
        self._step = ceil(SHARDS * SHORTEST_STEP_SECONDS / round_seconds)
        self._step_seconds = round_seconds * self._step / SHARDS
        self._earliest: dict[int, float] = {}
        self._offset = 0.0  # Redis's clock less ours. Taken after a reply, it never runs ahead.
        self._reported_at = float("-inf")

    def run(self, stopping: threading.Event) -> None:
        while not (stopping.is_set() or self._look(range(SHARDS))):
            stopping.wait(RETRY_SECONDS)
        # Not by Redis's clock, which can step back.
        shard, look_at = 0, time.monotonic() + self._step_seconds
        while not stopping.is_set():
            if (late := time.monotonic() - look_at) >= 0:
                steps = 1 + int(late / self._step_seconds)  # those missed while busy, too
                count = min(steps * self._step, SHARDS)
                self._take_step([(shard + n) % SHARDS for n in range(count)])
                shard, look_at = (shard + count) % SHARDS, look_at + steps * self._step_seconds
            self._start_first_or_wait(min(look_at - time.monotonic(), SHORTEST_STEP_SECONDS))

    def _take_step(self, shards: Sequence[int]) -> None:
        """On a slow round, a count shows far sooner that there is work not known here."""
        busy = self._queue.count_busy_shards() if self._step == 1 else None
        if busy == 0:
            self._earliest.clear()
        else:
            self._look(range(SHARDS) if busy and busy > len(self._earliest) else shards)

    def _look(self, shards: Sequence[int]) -> bool:
        """A shard that does not answer counts as due, so that it is tried until it does."""
        found: dict[int, int | None] = {}
        try:
            if 0 in shards:
                self._set_time(self._queue.now())
            found = self._queue.earliest(shards)
        except Exception as error:
            self._report_now_and_then(error)
        for shard in shards:
            if (due := found.get(shard, self._now() + RETRY_SECONDS * 1000)) is None:
                self._earliest.pop(shard, None)
            else:
                self._earliest[shard] = due
        return bool(found)

    def _start_first_or_wait(self, most_seconds: float) -> None:
        earliest = self._earliest
        for shard, due in self._queue.take_hints().items():
            earliest[shard] = min(due, earliest.get(shard, due))
        first = min(earliest, key=earliest.__getitem__, default=None)
        due_in = most_seconds if first is None else (earliest[first] - self._now()) / 1000
        if first is None or due_in > 0:
            self._queue.hinted.wait(max(min(due_in, most_seconds), 0.001))
            return
        del earliest[first]
        try:
            if (next_due := self._start_jobs(first)) is not None:
                earliest[first] = next_due
        except Exception as error:  # the other shards must not wait on it
            self._report_now_and_then(error)
            earliest[first] = self._now() + RETRY_SECONDS * 1000

    def _start_jobs(self, shard: int) -> int | None:
        """Leases only what it can start at once, so that no lease lapses in a queue here."""
        self._free.acquire()
        room = 1
        while room < 8 and self._free.acquire(blocking=False):
            room += 1
        try:
            now, jobs, next_due = self._queue.lease(shard, room)
            self._set_time(now)
            for job in jobs:
                threading.Thread(target=self._run_job, args=(job,), daemon=True).start()
                room -= 1
        finally:
            for _ in range(room):
                self._free.release()
        return next_due

    def _run_job(self, job: Job) -> None:
        try:
            self._handle(job)
        except Exception as error:  # its lease lapses, and it is tried again
            _report(f"Attending to {job.name} in {self._queue.name}", error)
        finally:
            self._free.release()

    def _report_now_and_then(self, error: Exception) -> None:
        if time.monotonic() > self._reported_at + 60:
            self._reported_at = time.monotonic()
            _report(f"Looking for {self._queue.name}", error)

    def _set_time(self, now: int) -> None:
        self._offset = now - time.monotonic() * 1000

    def _now(self) -> float:
        return time.monotonic() * 1000 + self._offset


def _report(doing: str, error: Exception) -> None:
    if isinstance(error, Unavailable):
        log.warning("%s: %s", doing, error)
    else:
        log.error("%s failed", doing, exc_info=error)
