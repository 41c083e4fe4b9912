"""A request's body, read as JSON whatever its Content-Type says."""

import json
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import request
from marshmallow import Schema
from werkzeug.wsgi import get_content_length, get_input_stream

from ludo.api.kit.schema import load
from ludo.game.refusals import Code, Refusal
from ludo.usecases.call import digest
from ludo.views.reading import NotJson, read_json

MAX_BODY = 64 * 1024
SHORT_BODY = 64
_KEPT = "ludo.body"
_canonical = json.JSONEncoder(sort_keys=True).encode


class _Parsed:
    def __init__(self, schema: Schema, data: bytes) -> None:
        try:
            value = read_json(data)
        except NotJson as error:
            raise Refusal(Code.MALFORMED_REQUEST, f"The body {error}") from None
        self.checked = load(schema, value)
        self._source = value if len(data) <= MAX_BODY else data

    @cached_property
    def fingerprint(self) -> bytes:
        if isinstance(self._source, bytes):
            return digest(self._source.decode("latin-1"))
        try:
            return digest(_canonical(_without_nulls(self._source)))
        except RecursionError:
            detail = "The body is nested too deeply to read."
            raise Refusal(Code.MALFORMED_REQUEST, detail) from None


def body_reader(schema: Schema, limit: int) -> Callable[[], Any]:
    """A function that gives the current request's body, as the schema loads it."""
    parse = partial(_Parsed, schema)
    recall = lru_cache(maxsize=4096)(parse) if getattr(schema, "recurs", False) else None

    def read() -> Any:
        environ = request.environ
        data = _read_bytes(environ, limit)
        if recall and len(data) <= SHORT_BODY:
            parsed = environ[_KEPT] = recall(data)
            return dict(parsed.checked)
        parsed = environ[_KEPT] = parse(data)
        return parsed.checked

    return read


def fingerprint(environ: WSGIEnvironment) -> bytes:
    """Of the body that was read. Unless it is large, spacing, order and nulls do not count."""
    parsed: _Parsed = environ[_KEPT]
    return parsed.fingerprint


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_without_nulls(inner) for inner in value]
    return value


def _read_bytes(environ: WSGIEnvironment, limit: int) -> bytes:
    promised = get_content_length(environ) or 0
    try:
        # A chunked body declares no length, so read one byte more than is allowed.
        data = get_input_stream(environ).read(limit + 1) if promised <= limit else b""
    except OSError:
        raise Refusal(Code.MALFORMED_REQUEST, "The body broke off. Send it again.") from None
    if max(promised, len(data)) > limit:
        raise Refusal(Code.TOO_LARGE, f"The body may be {limit // 1024} KiB at most. Send less.")
    if len(data) < promised:
        detail = "The body is shorter than its Content-Length. Send it again."
        raise Refusal(Code.MALFORMED_REQUEST, detail)
    return data
