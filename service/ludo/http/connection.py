"""The client's end of a request that stays open."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import gevent
from flask import request
from gevent.monkey import is_module_patched

READ = 1  # gevent's event mask
SEND_BUFFER = 64 * 1024
STALL_SECONDS = 10.0


class ClientConnection:
    """Outside gunicorn's gevent worker there is no socket to watch, and this does nothing."""

    __slots__ = ("_socket", "_watcher")

    def __init__(self, on_gone: Callable[[], None]) -> None:
        self._socket = (
            request.environ.get("gunicorn.socket") if is_module_patched("socket") else None
        )
        if self._socket is None:
            return
        # The kernel would otherwise buffer megabytes for a client that reads nothing.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        # A client that is waiting sends nothing, so anything to read means that it has gone.
        self._watcher = gevent.get_hub().loop.io(self._socket.fileno(), READ)
        self._watcher.start(self._notice, on_gone)

    @contextmanager
    def dropped_if_stalled(self) -> Iterator[None]:
        """Around a write."""
        if self._socket is None:
            yield
            return
        timer = gevent.get_hub().loop.timer(STALL_SECONDS)
        timer.start(self._drop)
        try:
            yield
        finally:
            timer.close()

    def close(self) -> None:
        if self._socket is not None:
            self._socket = None
            self._watcher.close()

    def _notice(self, on_gone: Callable[[], None]) -> None:
        self._watcher.stop()
        on_gone()

    def _drop(self) -> None:
        if self._socket is not None:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
