"""Each request's id, its log line and its metrics."""

import logging
import re
import secrets
import time

from flask import Response, request

from ludo.store import keys
from ludo.telemetry import logs, metrics

log = logging.getLogger("ludo.requests")

GIVEN_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
SECRET_HEADERS = ("HTTP_AUTHORIZATION", "HTTP_IDEMPOTENCY_KEY")
SHORTEST_SECRET = 16
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_BEGAN = "ludo.began"


def begin() -> None:
    environ = request.environ
    environ[_BEGAN] = time.perf_counter()
    given = environ.get("HTTP_X_REQUEST_ID", "")
    is_fit = GIVEN_ID.fullmatch(given) and not _repeats_a_secret(given)
    logs.request_id.set(given if is_fit else f"req_{secrets.token_hex(10)}")


def _repeats_a_secret(given: str) -> bool:
    """Some clients use one UUID as both the request's id and its idempotency key."""
    sent = (request.environ.get(name, "") for name in SECRET_HEADERS)
    words = (_plain(word) for header in sent for word in header.split())
    return any(len(word) >= SHORTEST_SECRET and word in _plain(given) for word in words)


def _plain(text: str) -> str:
    return text.strip('"').replace("-", "").lower()


def end(response: Response) -> Response:
    seconds = time.perf_counter() - request.environ[_BEGAN]
    # The route and never the URL, which is the caller's text and may hold anything.
    route = request.url_rule.rule if request.url_rule else "none"
    method = request.method if request.method in METHODS else "other"
    status = response.status_code
    metrics.requests.labels(method, route, status).inc()
    metrics.request_seconds.labels(method, route).observe(seconds)
    if log.isEnabledFor(logging.INFO):
        game_id = (request.view_args or {}).get("game_id", "")
        fields = {
            "method": method,
            "route": route,
            "game_id": game_id if keys.is_id("game", game_id) else None,
            "status": status,
            "code": request.environ.get("ludo.problem"),
            "ms": round(seconds * 1000, 1),
        }
        log.info("request", extra={"fields": fields})
    response.headers["X-Request-Id"] = logs.request_id.get() or ""
    return response
