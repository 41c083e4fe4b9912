"""Leases a queue's jobs as they fall due, and runs them."""

import logging
import threading
import time
from collections.abc import Callable

from ludo.store.due import DueQueue, Job
from ludo.store.errors import Unavailable, Unreadable

log = logging.getLogger(__name__)

# How long work that another worker scheduled can go unseen here.
LOOK_SECONDS = 0.4


class Sweeper:
    def __init__(self, queue: DueQueue, handle: Callable[[Job], None], at_once: int) -> None:
        self._queue = queue
        self._handle = handle
        self._free = threading.Semaphore(at_once)
        self._offset = 0.0  # Redis's clock less ours. Taken after a reply, it never runs ahead.

    def run(self, stopping: threading.Event) -> None:
        was_failing = False
        while not stopping.is_set():
            try:
                self._sweep(stopping)
                was_failing = False
            except Exception as error:
                if not was_failing and not stopping.is_set():
                    _report(f"Looking for {self._queue.name}", error)
                was_failing = True
                stopping.wait(LOOK_SECONDS / 2)

    def _sweep(self, stopping: threading.Event) -> None:
        now, earliest = self._queue.earliest()
        self._set_time(now)
        look_again = time.monotonic() + LOOK_SECONDS  # not by Redis's clock, which can step back
        failure: Exception | None = None
        while (left := look_again - time.monotonic()) > 0 and not stopping.is_set():
            for shard, due in self._queue.take_hints().items():
                earliest[shard] = min(due, earliest.get(shard, due))
            first = min(earliest, key=earliest.__getitem__, default=None)
            if first is not None and earliest[first] <= self._now():
                del earliest[first]
                try:
                    if (next_due := self._start_jobs(first)) is not None:
                        earliest[first] = next_due
                except (Unavailable, Unreadable) as error:  # the other shards must not wait on it
                    failure = error
            else:
                due_in = left if first is None else (earliest[first] - self._now()) / 1000
                self._queue.hinted.wait(max(min(due_in, left), 0.001))
        if failure:
            raise failure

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

    def _set_time(self, now: int) -> None:
        self._offset = now - time.monotonic() * 1000

    def _now(self) -> float:
        return time.monotonic() * 1000 + self._offset


def _report(doing: str, error: Exception) -> None:
    if isinstance(error, Unavailable):
        log.warning("%s: %s", doing, error)
    else:
        log.error("%s failed", doing, exc_info=error)
