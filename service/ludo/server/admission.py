"""Turns requests away while the worker is behind, so that its queue cannot grow.

Whether a worker is short of CPU or Redis is slow, requests pile up waiting for Redis, so that is
where they are counted. Streams, long polls and slow uploads wait elsewhere, and timers and webhooks
are no requests, so none of those counts. Writes that wait for a replica are counted apart, so that
a stuck replica does not shut out reads.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from ludo.errors import Code, Refusal
from ludo.http import problems
from ludo.http.replies import STREAM_HEADERS, come_back_later, encode
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Command, Database, Server
from ludo.store.redis.server import waits_for_replicas

LIMITED_UNDER = "/v1/"  # not the probes, or an overloaded worker would be restarted
_DETAIL = "The service is overloaded, and nothing has changed. Try again shortly."
_PROBLEM = encode(problems.problem_json(Refusal(Code.UNAVAILABLE, _DETAIL)))
_HEADERS = {"Content-Type": problems.CONTENT_TYPE, **problems.HEADERS[503]}

_is_request = ContextVar("is_request", default=False)


class Admission:
    """WSGI middleware. Through Flask, a refusal would cost over half as much as an action."""

    def __init__(self, app: WSGIApplication, database: Database, limit: int) -> None:
        self._app = app
        self._database = database
        self._limit = limit
        self._waiting: Counter[Server] = Counter()
        self._waiting_for_replicas: Counter[Server] = Counter()
        database.send = self._send_counted

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
        # A browser would report a refused preflight as a broken network, with no Retry-After.
        is_exempt = method == "OPTIONS" or not path.startswith(LIMITED_UNDER)
        if is_exempt or self.admit():
            return self._app(environ, start_response)
        environ["ludo.problem"] = Code.UNAVAILABLE
        if method == "GET" and path.endswith("/stream"):
            status, headers, body = "200 OK", STREAM_HEADERS, come_back_later()
        else:
            status, headers, body = "503 Service Unavailable", _HEADERS, _PROBLEM
        start_response(status, [*headers.items(), ("Content-Length", str(len(body)))])
        return [] if method == "HEAD" else [body]

    def admit(self) -> bool:
        """False at the limit. Otherwise the caller's commands now count."""
        count = self._waiting.total()
        if count >= self._limit and len(self._database.topology.known_primaries) > 1:
            # One that stalls must not shut out the others' games: it counts as the next busiest.
            *_, second, most = sorted([0, 0, *self._waiting.values()])
            count -= most - second
        _is_request.set(True)
        return count < self._limit

    def _send_counted(self, server: Server, commands: Sequence[Command]) -> list[Any]:
        if not _is_request.get():
            return server.send(commands)
        waiting = self._waiting_for_replicas if waits_for_replicas(commands) else self._waiting
        if waiting[server] >= 2 * self._limit:  # for what `admit` overlooks
            raise Unavailable("Too many requests are waiting for one server.")
        waiting[server] += 1
        try:
            return server.send(commands)
        finally:
            waiting[server] -= 1
