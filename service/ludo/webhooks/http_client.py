"""One connection to one receiver: no redirects, no proxies, a time limit, and a guarded address."""

import logging
import math
import socket
import ssl
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError

from ludo.settings import Network
from ludo.webhooks.addresses import is_allowed

MAX_REPLY_BYTES = 16 * 1024
HEARTBEAT_SECONDS = 1.0

# It warns of a malformed header with the URL, which may hold a secret.
logging.getLogger("urllib3.connection").setLevel(logging.ERROR)


class Undelivered(Exception):
    """The message is for the app, so it says nothing of the operator's network."""


class Reply(NamedTuple):
    status: int
    retry_after: str = ""


class HttpClient:
    """Calls `heartbeat` every second, from its first POST until it is closed."""

    def __init__(
        self,
        url: str,
        allowed: Sequence[Network],
        seconds: float,
        heartbeat: Callable[[], None] = lambda: None,
    ) -> None:
        parts = urlsplit(url)
        self._target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        self._connection = _GuardedConnection(url, allowed, seconds)
        self._seconds = seconds
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, args=(heartbeat,), daemon=True)
        self._heartbeat_error: Exception | None = None

    def post(self, body: bytes, headers: Mapping[str, str]) -> Reply:
        connection = self._connection
        connection.deadline = time.monotonic() + self._seconds
        if not self._watcher.ident:
            self._watcher.start()
        try:
            return self._exchange(body, headers)
        except (Undelivered, OSError, ValueError, HTTPException, HTTPError) as error:
            connection.close()
            raise self._heartbeat_error or Undelivered(self._explain(error)) from None
        finally:
            connection.deadline = math.inf

    def close(self) -> None:
        self._closed.set()
        if self._watcher.ident:
            self._watcher.join()
        self._connection.close()

    def _exchange(self, body: bytes, headers: Mapping[str, str]) -> Reply:
        connection = self._connection
        if self._heartbeat_error:
            raise TimeoutError
        if not connection.is_connected:
            connection.close()
        connection.request(
            "POST", self._target, body, headers, preload_content=False, decode_content=False
        )
        with connection.getresponse() as reply:
            connection.seconds_left()  # or a head that was cut short could pass as whole
            with suppress(HTTPError, OSError):
                reply.read(MAX_REPLY_BYTES)
            if not reply.isclosed():
                connection.close()
            return Reply(reply.status, reply.headers.get("Retry-After", ""))

    def _watch(self, heartbeat: Callable[[], None]) -> None:
        """Hangs up at the deadline, since urllib3's timeout starts again with each byte."""
        connection, beat_at = self._connection, time.monotonic() + HEARTBEAT_SECONDS
        while not self._closed.wait(min(self._seconds, HEARTBEAT_SECONDS) / 10):
            if time.monotonic() >= connection.deadline:
                connection.hang_up()
            if time.monotonic() >= beat_at:
                beat_at = time.monotonic() + HEARTBEAT_SECONDS
                try:
                    heartbeat()
                except Exception as error:
                    self._heartbeat_error, connection.deadline = error, 0

    def _explain(self, error: Exception) -> str:
        if isinstance(error, TimeoutError) or time.monotonic() >= self._connection.deadline:
            return f"No reply within {self._seconds:g} seconds."
        match error:
            case Undelivered():
                return str(error)
            case socket.gaierror():
                return "The host's name was not found."
            case ssl.SSLCertVerificationError():
                return f"The certificate was refused: {error.verify_message}."
            case ssl.SSLError():
                return "The TLS handshake failed."
            case OSError():
                return "The connection was refused or broke."
        return "The reply was not HTTP."


class _GuardedConnection(HTTPConnection):
    def __init__(self, url: str, allowed: Sequence[Network], seconds: float) -> None:
        parts = urlsplit(url)
        self._name, self._is_tls, self._allowed = (
            parts.hostname or "",
            parts.scheme == "https",
            allowed,
        )
        self.default_port = 443 if self._is_tls else 80  # type: ignore[misc]  # for the Host header
        super().__init__(self._name, parts.port or self.default_port, timeout=seconds)
        self.deadline = math.inf
        self._socket: socket.socket | None = None  # kept when a reply takes `sock` over

    def seconds_left(self) -> float:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return left

    def hang_up(self) -> None:
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def connect(self) -> None:
        """Dials the very address that it checked, so a second look-up cannot answer otherwise."""
        found = _look_up(self._name, self.port).result(self.seconds_left())
        found = [entry for entry in found if is_allowed(entry[-1][0], self._allowed)]
        failure: Exception = Undelivered("The host's address is not public.")
        for index, (family, kind, protocol, _, address) in enumerate(found, 1):
            try:
                sock = self._socket = socket.socket(family, kind, protocol)
                sock.settimeout(self.seconds_left() / (2 if found[index:] else 1))
                sock.connect(address)
                sock.settimeout(self.seconds_left())
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                if self._is_tls:  # wrapping empties the old socket, and the handshake may drip
                    sock = self._socket = _tls().wrap_socket(
                        sock, server_hostname=self.host, do_handshake_on_connect=False
                    )
                    sock.do_handshake()
            except OSError as error:
                if self._socket:
                    self._socket.close()
                failure = error
            else:
                self.sock = sock
                return
        raise failure


def _look_up(name: str, port: int) -> Future[Sequence[Any]]:
    """In the background, since `getaddrinfo` has no timeout."""
    found: Future[Sequence[Any]] = Future()

    def ask() -> None:
        try:
            found.set_result(socket.getaddrinfo(name, port, type=socket.SOCK_STREAM))
        except Exception as error:
            found.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    return found


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
