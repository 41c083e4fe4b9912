"""Bounds what one client can hold: the size of its headers, and the time to send and to read."""

import socket
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from ludo.errors import Code, Refusal
from ludo.http import problems
from ludo.http.replies import encode
from ludo.schemas.base import MAX_BODY
from ludo.server.client_socket import MAX_HEAD
from ludo.server.request_body import RequestBody

UNREAD_REPLY_SECONDS = 60.0  # for each piece, so that a slow reader gets the whole reply
PIECE = 16 * 1024
# By number, since a Python that was built on old headers, as conda-forge's are, lacks the name.
TCP_NOTSENT_LOWAT = {"linux": 25, "darwin": 0x201}.get(sys.platform)


def limit_clients(app: WSGIApplication) -> WSGIApplication:
    """WSGI middleware, for gunicorn's gevent workers."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if (client := environ.get("gunicorn.socket")) is None:
            return app(environ, start_response)
        body = None
        is_chunked = "HTTP_TRANSFER_ENCODING" in environ
        if is_chunked or "CONTENT_LENGTH" in environ:
            body = environ["wsgi.input"] = RequestBody(environ["wsgi.input"], client)
        try:
            _check_headers(environ)
            if body and is_chunked:  # so that a route that reads no body refuses a broken one too
                body.read_ahead(MAX_BODY + 1)
        except Refusal as refusal:
            return _Reply(_refuse(refusal, environ, start_response), environ, client, body)
        return _Reply(app(environ, start_response), environ, client, body)

    return serve


def _check_headers(environ: WSGIEnvironment) -> None:
    """Plain gunicorn limits only each field, and their number."""
    size = sum([len(name) - 5 + len(environ[name]) for name in environ if name[:5] == "HTTP_"])
    if size > MAX_HEAD:
        raise Refusal(Code.MALFORMED_REQUEST, "The headers are too long. Send less.")


def _refuse(
    refusal: Refusal, environ: WSGIEnvironment, start_response: StartResponse
) -> list[bytes]:
    environ["ludo.problem"] = refusal.code
    problem = encode(problems.problem_json(refusal))
    headers = [("Content-Type", problems.CONTENT_TYPE), ("Content-Length", str(len(problem)))]
    start_response("400 Bad Request", headers)
    return [] if environ["REQUEST_METHOD"] == "HEAD" else [problem]


class _Reply:
    """gunicorn writes what this yields, and then closes it."""

    __slots__ = ("_body", "_is_last", "_is_stream", "_parts", "_socket")

    def __init__(
        self,
        parts: Iterable[bytes],
        environ: WSGIEnvironment,
        client: socket.socket,
        body: RequestBody | None,
    ) -> None:
        self._parts = parts
        self._socket = client
        self._body = body
        self._is_stream = environ["PATH_INFO"].endswith("/stream")
        self._is_last = environ.get("HTTP_CONNECTION", "").lower() == "close"
        client.settimeout(UNREAD_REPLY_SECONDS)

    def __iter__(self) -> Iterator[bytes]:
        # A stream has a shorter limit of its own.
        return iter(self._parts) if self._is_stream else self._pieces()

    def close(self) -> None:
        if hasattr(self._parts, "close"):
            self._parts.close()
        # gunicorn would discard the rest too, but answer a broken one a second time.
        if self._body and not self._is_last and not self._body.discard():
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.settimeout(None)  # the wait for the next request is gunicorn's to limit

    def _pieces(self) -> Iterator[bytes]:
        size = 0
        for part in self._parts:
            if size <= PIECE < size + len(part) and TCP_NOTSENT_LOWAT:
                # Or the kernel takes megabytes, and no more until a third of them are read.
                with suppress(OSError):  # a Unix socket, or a sandbox's kernel, has no such option
                    self._socket.setsockopt(socket.IPPROTO_TCP, TCP_NOTSENT_LOWAT, PIECE)
            size += len(part)
            for start in range(0, len(part), PIECE):
                yield part[start : start + PIECE]
