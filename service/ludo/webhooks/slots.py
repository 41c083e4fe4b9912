"""Shares a worker's connections among webhooks, so that slow receivers cannot take them all."""

import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

SLOTS = 256
SHARE = 8  # of one webhook, until half are taken; from then on it is one


class Slots:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._taken: dict[str, list[float]] = {}  # since when, by webhook

    @contextmanager
    def take(self, webhook_id: str) -> Iterator[int]:
        """Gives 0 with a slot, or else the milliseconds after which to ask again."""
        now = time.monotonic()
        with self._lock:
            is_crowded = sum(map(len, self._taken.values())) >= SLOTS // 2
            held = self._taken.setdefault(webhook_id, [])
            if has_room := len(held) < (1 if is_crowded else SHARE):
                held.append(now)
            since = held[0]
        if not has_room:
            # The slower the receiver has been, the later there will be room.
            yield int(max(now - since, 0.05) * 1000 * random.uniform(1, 3))
            return
        try:
            yield 0
        finally:
            with self._lock:
                held.remove(now)
                if not held:
                    del self._taken[webhook_id]
