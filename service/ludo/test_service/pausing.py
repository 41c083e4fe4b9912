"""Keeps every worker's sweepers still during an advance. File locks end with a worker that dies."""

import fcntl
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

POLL_SECONDS = 0.003  # a blocking lock would stop all of a worker's greenlets
ADVANCING, SWEEPING = "advancing.lock", "sweeping.lock"


@contextmanager
def sweepers_paused(directory: Path) -> Iterator[None]:
    """Waits for any other advance, and then for the jobs that sweepers have leased already."""
    with (
        _locked(directory / ADVANCING, fcntl.LOCK_EX),
        _locked(directory / SWEEPING, fcntl.LOCK_EX),
    ):
        yield


class PausableSlots(threading.Semaphore):
    """A sweeper holds a slot from before it leases a job until the job is done.

    It waits for its first slot, and then takes any others without waiting.
    """

    def __init__(self, directory: Path, count: int) -> None:
        super().__init__(count)
        self._advancing = directory / ADVANCING
        self._sweeping = (directory / SWEEPING).open("a")
        self._taken = 0  # only greenlets share it, so it needs no lock

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if not super().acquire(blocking, timeout):
            return False
        with _locked(self._advancing, fcntl.LOCK_SH) if blocking else nullcontext():
            if not self._taken:
                fcntl.flock(self._sweeping, fcntl.LOCK_SH)
            self._taken += 1
        return True

    def release(self, n: int = 1) -> None:
        self._taken -= n
        if not self._taken:
            fcntl.flock(self._sweeping, fcntl.LOCK_UN)
        super().release(n)


@contextmanager
def _locked(path: Path, mode: int) -> Iterator[None]:
    with path.open("a") as file:
        while True:
            try:
                fcntl.flock(file, mode | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                time.sleep(POLL_SECONDS)
        yield
