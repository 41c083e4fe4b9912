"""A request's body, read as JSON whatever its Content-Type says."""

import json

from flask import request

from ludo.game.refusals import Code, Refusal
from ludo.usecases.call import digest
from ludo.views.reading import NotJson, read_json

MAX_BODY = 64 * 1024
_KEPT = "ludo.body"
_canonical = json.JSONEncoder(sort_keys=True).encode


def read_body(limit: int) -> object:
    data = _read_bytes(limit)
    try:
        body = read_json(data)
    except NotJson as error:
        raise Refusal(Code.MALFORMED_REQUEST, f"The body {error}") from None
    request.environ[_KEPT] = body if len(data) <= MAX_BODY else data
    return body


def fingerprint() -> bytes:
    """Of the body that was read. Unless it is large, spacing, order and nulls do not count."""
    body = request.environ.get(_KEPT)
    if isinstance(body, bytes):
        return digest(body.decode("latin-1"))
    try:
        return digest(_canonical(_without_nulls(body)))
    except RecursionError:
        raise Refusal(Code.MALFORMED_REQUEST, "The body is nested too deeply to read.") from None


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_without_nulls(inner) for inner in value]
    return value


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
