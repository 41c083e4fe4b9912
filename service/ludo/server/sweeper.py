"""Polls a queue, leases its jobs as they fall due, and runs them."""

import logging
import threading
import time
from collections.abc import Callable

from ludo.store.errors import Unavailable
from ludo.store.queues import DueQueue, Job, Lease

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5  # after a poll or a lease has failed


class Sweeper:
    """Between polls, it knows when each shard's first job is due."""

    def __init__(
        self,
        queue: DueQueue,
        handle: Callable[[Job], None],
        slots: threading.Semaphore,
        poll_seconds: float,
    ) -> None:
        """Each job holds one of the slots, from before its lease until it is done."""
        self._queue = queue
        self._handle = handle
        self._free = slots
        self._poll_seconds = poll_seconds
        self._first_due: dict[int, float] = {}
        self._offset = 0.0  # Redis's clock less ours. Taken after a reply, it never runs ahead.
        self._reported_at = float("-inf")

    def run(self, stopping: threading.Event) -> None:
        poll_at = time.monotonic()  # not by Redis's clock, which can step back
        while not stopping.is_set():
            if time.monotonic() >= poll_at:
                pause = self._poll_seconds if self._poll() else RETRY_SECONDS
                poll_at = time.monotonic() + pause
            for shard, due in self._queue.take_hints().items():
                self._first_due[shard] = min(due, self._first_due.get(shard, due))
            now, first_due = self._now(), self._first_due
            if shards := [shard for shard, due in first_due.items() if due <= now]:
                self._start_jobs(sorted(shards, key=first_due.__getitem__))
            else:
                waits = ((due - now) / 1000 for due in first_due.values())
                self._queue.hinted.wait(min([poll_at - time.monotonic(), RETRY_SECONDS, *waits]))

    def _poll(self) -> bool:
        """What is known of a shard that does not answer stays as it is."""
        try:
            self._set_time(self._queue.now())
            for shard, due in self._queue.poll().items():
                self._note(shard, due)
        except Exception as error:
            self._report_now_and_then(error)
            return False
        return True

    def _start_jobs(self, shards: list[int]) -> None:
        """Leases only what it can start at once, so that no lease lapses in a queue here."""
        self._free.acquire()
        room = 1
        while self._free.acquire(blocking=False):
            room += 1
        shards = shards[:room]
        leases: dict[int, Lease] = {}
        try:
            leases = self._queue.lease(dict.fromkeys(shards, room // len(shards)))
        except Exception as error:
            self._report_now_and_then(error)
        for shard in shards:
            if (lease := leases.get(shard)) is None:
                self._note(shard, self._now() + RETRY_SECONDS * 1000)
                continue
            self._set_time(lease.now)
            self._note(shard, lease.next_due)
            for job in lease.jobs:
                threading.Thread(target=self._run_job, args=(job,), daemon=True).start()
                room -= 1
        for _ in range(room):
            self._free.release()

    def _run_job(self, job: Job) -> None:
        try:
            self._handle(job)
        except Exception as error:  # its lease lapses, and it is tried again
            _report(f"Attending to {job} in {self._queue.name}", error)
        finally:
            self._free.release()

    def _note(self, shard: int, due: float | None) -> None:
        if due is None:
            self._first_due.pop(shard, None)
        else:
            self._first_due[shard] = due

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
