"""What every request gets: an id, CORS headers, metrics and a log line.

As WSGI middleware, which costs far less than Flask's hooks and header objects.
"""

import logging
import random
import re
import time
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from ludo.store import keys
from ludo.telemetry import logs, metrics

log = logging.getLogger("ludo.requests")

GIVEN_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
SECRET_HEADERS = ("HTTP_AUTHORIZATION", "HTTP_IDEMPOTENCY_KEY")
SHORTEST_SECRET = 16
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}

# Any origin may call: credentials are bearer tokens, so a browser sends nothing unasked.
COMMON_HEADERS = (
    ("Access-Control-Allow-Origin", "*"),
    (
        "Access-Control-Expose-Headers",
        "ETag, Location, Retry-After, Idempotent-Replayed, X-Request-Id",
    ),
    ("X-Content-Type-Options", "nosniff"),
)
PREFLIGHT_HEADERS = (
    ("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"),
    (
        "Access-Control-Allow-Headers",  # the wildcard does not cover Authorization
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, *",
    ),
    ("Access-Control-Max-Age", "86400"),
)


def middleware(app: WSGIApplication) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        logs.request_id.set(request_id := _request_id(environ))
        logs.caller.set({})

        def start(
            status: str, headers: list[tuple[str, str]], *error: Any
        ) -> Callable[[bytes], object]:
            headers += (*COMMON_HEADERS, ("X-Request-Id", request_id))
            if environ["REQUEST_METHOD"] == "OPTIONS":
                headers += PREFLIGHT_HEADERS
            _observe(environ, int(status[:3]), time.perf_counter() - began)
            return start_response(status, headers, *error)

        return app(environ, start)

    return serve


def _request_id(environ: WSGIEnvironment) -> str:
    given: str = environ.get("HTTP_X_REQUEST_ID", "")
    if GIVEN_ID.fullmatch(given) and not _repeats_a_secret(environ, given):
        return given
    return f"req_{random.getrandbits(80):020x}"


def _repeats_a_secret(environ: WSGIEnvironment, given: str) -> bool:
    """Some clients use one UUID as both the request's id and its idempotency key."""
    words = (_plain(word) for name in SECRET_HEADERS for word in environ.get(name, "").split())
    return any(len(word) >= SHORTEST_SECRET and word in _plain(given) for word in words)


def _plain(text: str) -> str:
    return text.strip('"').replace("-", "").lower()


def _observe(environ: WSGIEnvironment, status: int, seconds: float) -> None:
    request = environ.get("werkzeug.request")  # None if it was refused for an overload
    # The route and never the URL, which is the caller's text and may hold anything.
    route = request.url_rule.rule if request and request.url_rule else "none"
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in METHODS else "other"
    if (fault := environ.get("ludo.fault")) is None:  # or anyone could set off an operator's alarms
        metrics.count_request(method, route, status, seconds)
    if log.isEnabledFor(logging.INFO):
        game_id = ((request and request.view_args) or {}).get("game_id", "")
        fields = {
            "method": method,
            "route": route,
            "game_id": game_id if keys.is_id("game", game_id) else None,
            **(logs.caller.get() or {}),
            "status": status,
            "code": environ.get("ludo.problem"),
            "fault": fault,
            "ms": round(seconds * 1000, 1),
        }
        logs.info(log, "request", fields)
