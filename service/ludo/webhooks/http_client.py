"""One connection to one receiver: no redirects, no proxies, a time limit, and a guarded address."""

import http.client
import socket
import ssl
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

from ludo.settings import Network
from ludo.webhooks.addresses import is_allowed

MAX_REPLY_BYTES = 16 * 1024
HEARTBEAT_SECONDS = 1.0


class Undelivered(Exception):
    """The message is for the app, so it says nothing of the operator's network."""


class Reply(NamedTuple):
    status: int
    retry_after: str = ""


class HttpClient(http.client.HTTPConnection):
    def __init__(self, url: str, allowed: Sequence[Network], seconds: float) -> None:
        parts = urlsplit(url)
        self._tls = parts.scheme == "https"
        self.default_port = 443 if self._tls else 80
        super().__init__(parts.hostname or "", parts.port or self.default_port)
        self._target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        self._allowed = allowed
        self._seconds = seconds
        self._socket: socket.socket | None = None  # kept when a reply takes `sock` over
        self.given_up = False

    def post(self, body: bytes, headers: Mapping[str, str], heartbeat: Callable[[], None]) -> Reply:
        """`heartbeat` is called every second until the reply comes."""
        outcome: list[Reply | Exception] = []
        # In a thread, since a socket's own timeout neither covers DNS nor stops a slow drip.
        exchange = threading.Thread(
            target=self._exchange, args=(body, headers, outcome), daemon=True
        )
        exchange.start()
        until = time.monotonic() + self._seconds
        try:
            exchange.join(min(self._seconds, HEARTBEAT_SECONDS))
            while exchange.is_alive() and (left := until - time.monotonic()) > 0:
                heartbeat()
                exchange.join(min(left, HEARTBEAT_SECONDS))
        finally:
            if exchange.is_alive():
                outcome.append(TimeoutError())  # first, or a reply cut short could pass as whole
                self._give_up()
        if isinstance(first := outcome[0], Exception):
            raise Undelivered(self._explain(first))
        return first

    def finish(self) -> None:
        if not self.given_up:  # else its thread closes it
            self.close()

    def connect(self) -> None:
        """Dials the very address that it checked, so a second look-up cannot answer otherwise."""
        found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        failure: Exception = Undelivered("The host's address is not public.")
        for family, kind, protocol, _, address in found:
            if self.given_up or not is_allowed(str(address[0]), self._allowed):
                continue
            try:
                connection = self._socket = socket.socket(family, kind, protocol)
                connection.settimeout(self._seconds / min(len(found), 2))  # leaves time for another
                connection.connect(address)
                connection.settimeout(self._seconds)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.sock = self._secure(connection) if self._tls else connection
            except OSError as error:
                if self._socket:
                    self._socket.close()
                failure = error
            else:
                return
        raise failure

    def _secure(self, connection: socket.socket) -> socket.socket:
        # Wrapping empties the old socket, so the new one is noted before a handshake that may drip.
        secured = self._socket = _tls().wrap_socket(
            connection, server_hostname=self.host, do_handshake_on_connect=False
        )
        secured.do_handshake()
        return secured

    def _exchange(
        self, body: bytes, headers: Mapping[str, str], outcome: list[Reply | Exception]
    ) -> None:
        try:
            self.request("POST", self._target, body, headers)
            with self.getresponse() as reply:
                outcome.append(Reply(reply.status, reply.headers.get("Retry-After", "")))
                reply.read(MAX_REPLY_BYTES)
                if self.given_up or not reply.isclosed():
                    self.close()
        except Exception as error:
            outcome.append(error)
            self.close()

    def _give_up(self) -> None:
        self.given_up = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _explain(self, error: Exception) -> str:
        match error:
            case Undelivered():
                return str(error)
            case TimeoutError():
                return f"No reply within {self._seconds:g} seconds."
            case socket.gaierror():
                return "The host's name was not found."
            case ssl.SSLCertVerificationError():
                return f"The certificate was refused: {error.verify_message}."
            case ssl.SSLError():
                return "The TLS handshake failed."
            case OSError():
                return "The connection was refused or broke."
        return "The reply was not HTTP."


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
