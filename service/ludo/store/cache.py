import time
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

SECONDS = 5.0


class Cache:
    """Saves a round trip on each read, roll and move. Every other request looks afresh."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._values: dict[object, Any] = {}
        self._ends = time.monotonic() + SECONDS

    def forget(self, key: object) -> None:
        self._values.pop(key, None)

    def get(self, key: object, load: Callable[[], T], trusts_cache: bool = True) -> T:
        """None is not kept, so what is new works at once."""
        if not trusts_cache:
            self.forget(key)
        if time.monotonic() > self._ends:
            self.clear()
        values = self._values  # so that a slow load cannot outlive its time
        value: T | None = values.get(key)
        if value is None and (value := load()) is not None:
            values[key] = value
        return value  # type: ignore[return-value]
