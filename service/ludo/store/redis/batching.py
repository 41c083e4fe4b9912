"""Commands that requests issue at the same moment share a round trip."""

import threading
import time
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Generic, TypeVar

from ludo.store.errors import OutcomeUnknown, Unavailable

T = TypeVar("T")


class _Batch(Generic[T]):
    def __init__(self) -> None:
        self.commands: list[T] = []
        self.replies: list[Any] = []
        self.failure: Unavailable | None = None
        self.in_flight = threading.Lock()  # held until the replies are in
        self.in_flight.acquire()


class Batcher(Generic[T]):
    """It adds no wait: a batch holds just what was ready to go, which may be one command."""

    def __init__(self, exchange: Callable[[Sequence[T]], list[Any]]) -> None:
        self._exchange = exchange
        self._open: _Batch[T] | None = None
        self._lock = threading.Lock()

    def ask(self, command: T) -> Any:
        with self._lock:
            batch = self._open = self._open or _Batch()
            place = len(batch.commands)
            batch.commands.append(command)
        if place == 0:
            self._send(batch)
        else:
            with batch.in_flight:
                pass
        if not batch.replies:
            raise copy(batch.failure) or OutcomeUnknown("A round trip was interrupted.")
        return batch.replies[place]

    def _send(self, batch: _Batch[T]) -> None:
        try:
            try:
                time.sleep(0)  # under gevent, every request that is ready runs first, and may join
            finally:
                with self._lock:
                    self._open = None
            batch.replies = self._exchange(batch.commands)
        except Unavailable as failure:
            batch.failure = failure
        finally:
            batch.in_flight.release()
