import time
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

SECONDS = 5.0


class TtlCache:
    """Saves a round trip on each action. The price is that a revocation takes five seconds."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._values: dict[object, Any] = {}
        self._ends = time.monotonic() + SECONDS

    def get(self, key: object, load: Callable[[], T]) -> T:
        """None is not kept, so what is new works at once."""
        if time.monotonic() > self._ends:
            self.clear()
        values = self._values  # so that a slow load cannot outlive its time
        value: T | None = values.get(key)
        if value is None and (value := load()) is not None:
            values[key] = value
        return value  # type: ignore[return-value]
