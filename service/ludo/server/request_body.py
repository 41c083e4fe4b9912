"""A request's body, read within a limit of time."""

import socket
import time
from wsgiref.types import InputStream

import gevent
from gunicorn.http.errors import ParseException

from ludo.errors import Code, Refusal

SILENCE_SECONDS = 30.0
WHOLE_BODY_SECONDS = 600.0  # the largest import at 7 KB a second
DISCARDED_AT_ONCE = 64 * 1024
MOST_DISCARDED = 64 * 1024 * 1024


class RequestBody:
    """Stands in for `wsgi.input`. A body that cannot be read raises a `Refusal`."""

    __slots__ = ("_ahead", "_deadline", "_socket", "_stream", "has_failed", "has_more")

    def __init__(self, stream: InputStream, client: socket.socket) -> None:
        self._stream = stream
        self._socket = client
        self._deadline = time.monotonic() + WHOLE_BODY_SECONDS
        self._ahead = b""
        self.has_more = True
        self.has_failed = False

    def read_ahead(self, size: int) -> None:
        self._ahead = self._receive(size)

    def read(self, size: int) -> bytes:
        data, self._ahead = self._ahead[:size], self._ahead[size:]
        return data + self._receive(size - len(data)) if self.has_more else data

    def discard(self) -> bool:
        """Whether it reached the end, where the connection's next request begins."""
        try:
            for _ in range(MOST_DISCARDED // DISCARDED_AT_ONCE):
                if not self.has_more:
                    return not self.has_failed
                self._receive(DISCARDED_AT_ONCE)
        except Refusal:
            pass
        return False

    def _receive(self, size: int) -> bytes:
        self._socket.settimeout(SILENCE_SECONDS)
        try:
            with gevent.Timeout(max(self._deadline - time.monotonic(), 0), TimeoutError):
                data = self._stream.read(size)
        except (OSError, ParseException) as error:
            self.has_more, self.has_failed = False, True
            # Without its cause, which quotes the caller's text.
            raise Refusal(Code.MALFORMED_REQUEST, _advice(error)) from None
        self.has_more = len(data) == size
        return data


def _advice(error: Exception) -> str:
    if isinstance(error, ParseException):
        return "The body's chunks or trailers are not valid HTTP. Mend them and send it again."
    if isinstance(error, TimeoutError):
        return (
            f"The body came too slowly: it may pause for {SILENCE_SECONDS:g} seconds, "
            f"and take {WHOLE_BODY_SECONDS:g} in all. Send it again."
        )
    return "The body broke off. Send it again."
