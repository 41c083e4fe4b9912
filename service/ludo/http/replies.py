import hashlib
import random
from collections.abc import Callable, Mapping

from flask import Response, request
from msgspec.json import Encoder

REPLAYED = {"Idempotent-Replayed": "true"}
STREAM_HEADERS = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no",
}

encode = Encoder().encode


def json_reply(
    content: object,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    content_type: str = "application/json",
) -> Response:
    return Response(encode(content), status, headers, content_type=content_type)


def private_reply(content: object, status: int = 200, replayed: bool = False) -> Response:
    """For what no cache may keep."""
    headers = {"Cache-Control": "no-store"} | (REPLAYED if replayed else {})
    return json_reply(content, status, headers)


def no_content(replayed: bool = False) -> Response:
    response = Response(status=204, headers=REPLAYED if replayed else None)
    del response.headers["Content-Type"]
    return response


def come_back_later() -> bytes:
    """A whole stream, sent with 200: EventSource never comes back after an error."""
    return b"retry: %d\n: busy\n\n" % random.randint(1000, 5000)  # spread, or all would at once


def conditional(identity: object, build: Callable[[], Response], cache_control: str) -> Response:
    """304 for a caller that already has what `identity` names, and else what `build` makes."""
    tag = hashlib.sha256(repr(identity).encode()).hexdigest()[:24]
    response = Response(status=304) if request.if_none_match.contains_weak(tag) else build()
    response.set_etag(tag, weak=True)
    response.headers["Cache-Control"] = cache_control
    return response
