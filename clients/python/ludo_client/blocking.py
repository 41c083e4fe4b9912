"""Runs the async client for callers that block, on one event loop in a background thread."""

import asyncio
import contextvars
import functools
import os
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from ludo_client.api import AsyncCaller, AsyncPages, Fields, Item, Page
from ludo_client.types import ActionResult

T = TypeVar("T")

THREAD_NAME = "ludo_client"
TIDYING_SECONDS = 15
_starting = threading.Lock()


@functools.cache
def _loop_of(process: int) -> asyncio.AbstractEventLoop:
    """A thread does not survive a fork, so each process starts its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name=THREAD_NAME, daemon=True).start()
    return loop


def run(work: Coroutine[Any, Any, T]) -> T:
    has_ended = threading.Event()

    async def watched() -> T:
        try:
            return await work
        finally:
            has_ended.set()

    if threading.current_thread().name == THREAD_NAME:
        work.close()
        raise RuntimeError("The condition of `until` cannot call the client.")
    with _starting:
        loop = _loop_of(os.getpid())
    future = asyncio.run_coroutine_threadsafe(watched(), loop)
    try:
        return future.result()
    finally:
        if future.cancel():  # by Ctrl+C, after which a search still gives up its seat
            has_ended.wait(TIDYING_SECONDS)


def on_loop(function: Callable[[], T]) -> T:
    async def call() -> T:
        return function()

    return run(call())


def iterate(items: AsyncGenerator[T, None]) -> Iterator[T]:
    # Begun on the loop, which then closes it if the caller stops early and drops it.
    async def step() -> T:
        return await anext(items)

    while True:
        try:
            yield run(step())
        except StopAsyncIteration:
            return


def in_thread(listener: Callable[[T], object]) -> Callable[[T], Awaitable[object]]:
    """The app's own code may block, or call the client, so it must not run on the loop."""

    def call(value: T) -> Awaitable[object]:
        outcome: Future[object] = Future()
        outcome.set_running_or_notify_cancel()

        def work() -> None:
            try:
                outcome.set_result(listener(value))
            except BaseException as error:
                # The loop cannot carry a StopIteration, and would end at a SystemExit.
                is_plain = isinstance(error, Exception) and not isinstance(error, StopIteration)
                outcome.set_exception(error if is_plain else RuntimeError(repr(error)))

        # A pool would run out, since a listener can wait for another table's listener.
        threading.Thread(target=contextvars.copy_context().run, args=[work], daemon=True).start()
        return asyncio.wrap_future(outcome)

    return call


class Pages(Generic[Page, Item]):
    """A list. `for` gives the items of every page."""

    def __init__(self, pages: AsyncPages[Page, Item]) -> None:
        self._pages = pages

    def first_page(self) -> Page:
        return run(self._pages.first_page())

    def __iter__(self) -> Iterator[Item]:
        return iterate(self._pages.__aiter__())


class Caller:
    """What the generated methods of `Api` are made of."""

    def __init__(self, caller: AsyncCaller) -> None:
        self._caller = caller

    def _call(self, method: str, path: str, ids: list[Any], given: Fields, reply: str) -> Any:
        return run(self._caller._call(method, path, ids, given, reply))

    def _list(self, method: str, path: str, ids: list[Any], given: Fields) -> Pages[Any, Any]:
        return Pages(self._caller._list(method, path, ids, given))

    def _stream(
        self, method: str, path: str, ids: list[Any], given: Fields
    ) -> Iterator[ActionResult]:
        return iterate(self._caller._stream(method, path, ids, given))
