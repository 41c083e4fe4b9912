"""Calls the app's own code, which may be async, one call at a time and in order."""

import asyncio
import inspect
from collections import deque
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Generic, TypeVar

T = TypeVar("T")

_running = ContextVar[object]("running", default=None)


async def call(listener: Callable[[T], object], value: T) -> None:
    if inspect.isawaitable(outcome := listener(value)):
        await outcome


class Listeners(Generic[T]):
    def __init__(self) -> None:
        self._all: list[Callable[[T], object]] = []

    def __bool__(self) -> bool:
        return bool(self._all)

    def add(self, listener: Callable[[T], object]) -> Callable[[], None]:
        """Returns a function that removes it."""

        def remove() -> None:
            self._all = [other for other in self._all if other is not listener]

        self._all = [*self._all, listener]
        return remove

    async def notify(self, value: T) -> None:
        for listener in self._all:
            await call(listener, value)


class Errands:
    """Runs in a task of its own, so that a listener can act on the game and wait for the reply."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._on_error = on_error
        self._queue: deque[Callable[[], Awaitable[None]]] = deque()
        self._task: asyncio.Task[None] | None = None

    def add(self, errand: Callable[[], Awaitable[None]]) -> None:
        self._queue.append(errand)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def finish(self) -> None:
        """Waits for those that have been added, unless a listener would be waiting for itself."""
        if self._task and not self._task.done() and _running.get() is not self:
            done = asyncio.Event()

            async def announce() -> None:
                done.set()

            self.add(announce)
            await done.wait()

    async def _run(self) -> None:
        _running.set(self)
        while self._queue:
            try:
                await self._queue.popleft()()
            except Exception as error:
                self._on_error(error)
