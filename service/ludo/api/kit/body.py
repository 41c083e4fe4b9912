"""A request's body, read as JSON whatever its Content-Type says."""

from flask import request

from ludo.game.refusals import Code, Refusal
from ludo.views.reading import NotJson, read_json

MAX_BODY = 64 * 1024


def read_body(limit: int) -> object:
    data = _read_bytes(limit)
    try:
        return read_json(data)
    except NotJson as error:
        raise Refusal(Code.MALFORMED_REQUEST, f"The body {error}") from None


def _read_bytes(limit: int) -> bytes:
    promised = request.content_length or 0
    try:
        # A chunked body declares no length, so read one byte more than is allowed.
        data = request.stream.read(limit + 1) if promised <= limit else b""
    except OSError:
        raise Refusal(Code.MALFORMED_REQUEST, "The body broke off. Send it again.") from None
    if max(promised, len(data)) > limit:
        raise Refusal(Code.TOO_LARGE, f"The body may be {limit // 1024} KiB at most. Send less.")
    if len(data) < promised:
        detail = "The body is shorter than its Content-Length. Send it again."
        raise Refusal(Code.MALFORMED_REQUEST, detail)
    return data
