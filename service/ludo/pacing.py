"""A worker serves all its requests on one thread, so long work must make way for the others."""

import time
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.002
SHORT = 100  # so few items are done within a slice


class Pacer:
    def __init__(self) -> None:
        self._slice_ends = time.monotonic() + SLICE_SECONDS

    def make_way(self) -> None:
        if time.monotonic() > self._slice_ends:
            time.sleep(SLICE_SECONDS / 4)  # not 0, on which gevent may skip polling the sockets
            self._slice_ends = time.monotonic() + SLICE_SECONDS

    def through(self, items: Iterable[T]) -> Iterable[T]:
        for item in items:
            self.make_way()
            yield item


def paced(items: Sequence[T]) -> Iterable[T]:
    return items if len(items) < SHORT else Pacer().through(items)
