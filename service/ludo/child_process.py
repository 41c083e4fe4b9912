"""Runs heavy work in a child process, so that a worker neither waits for it nor holds its memory.

A thread would not do, since the work holds the GIL. The child starts with the first order, and
leaves when it has been idle or its worker has gone. Orders and replies each follow their length.
"""

import atexit
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from ludo.errors import Code, Refusal

IDLE_SECONDS = 60
LONGEST_WAIT_SECONDS = 5.0


class ChildProcess:
    """Make it on first use, by when gevent has made locks and pipes cooperative."""

    def __init__(self, module: str, when_busy: str) -> None:
        self._module, self._when_busy = module, when_busy
        self._lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        atexit.register(self.close)

    @contextmanager
    def turn(self) -> Iterator[Callable[[bytes], bytes]]:
        """Waits until the child is free, and gives a function from an order to its reply."""
        if not self._lock.acquire(timeout=LONGEST_WAIT_SECONDS):
            raise Refusal(Code.UNAVAILABLE, self._when_busy)
        try:
            yield self._ask
        finally:
            self._lock.release()

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(BrokenPipeError), process:  # leaving closes the pipes, and reaps it
                process.kill()

    def _ask(self, order: bytes) -> bytes:
        if self.process:
            with suppress(BrokenPipeError, EOFError):  # it may have left since the last one
                return self._exchange(order)
        return self._exchange(order)

    def _exchange(self, order: bytes) -> bytes:
        # In a group of its own, so that a terminal's Ctrl-C is left to the service.
        process = self.process = self.process or subprocess.Popen(
            (sys.executable, "-P", "-m", self._module),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert process.stdin
        assert process.stdout
        try:
            _send(process.stdin, order)
            if not (reply := _receive(process.stdout)):
                raise EOFError(f"{self._module} ended without a reply.")
        except BaseException:
            self.close()  # or the next caller could get this reply
            raise
        return reply


def serve(answer: Callable[[bytes], bytes], longest_seconds: int) -> None:
    """The child's side."""
    # An alarm that nothing handles ends the process, even in the middle of native code.
    signal.alarm(IDLE_SECONDS)
    while order := _receive(sys.stdin.buffer):
        signal.alarm(longest_seconds)
        _send(sys.stdout.buffer, answer(order))
        signal.alarm(IDLE_SECONDS)


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(4) + message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes | None:
    length = int.from_bytes(pipe.read(4))
    return message if len(message := pipe.read(length)) == length else None
