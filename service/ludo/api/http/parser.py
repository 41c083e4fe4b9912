"""How flask-smorest reads a request. A body is JSON whatever its Content-Type says."""

import json
from typing import Any, NoReturn
from wsgiref.types import WSGIEnvironment

from flask import Request
from marshmallow import ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.wsgi import get_content_length, get_input_stream

from ludo.accounts.credentials import digest
from ludo.errors import Code, Refusal
from ludo.schemas.base import MAX_BODY, BodySchema, invalid
from ludo.schemas.parsing import NotJson, read_json

_BODY = "ludo.body"
_canonical = json.JSONEncoder(sort_keys=True).encode

parser = FlaskParser(unknown=None)  # each schema says what to do with a field that it does not know


@parser.location_loader("json")
def _load_body(request: Request, schema: BodySchema) -> object:
    data = _read_bytes(request.environ, schema.max_bytes)
    try:
        value = read_json(data)
    except NotJson as error:
        raise Refusal(Code.MALFORMED_REQUEST, f"The body {error}") from None
    request.environ[_BODY] = value if len(data) <= MAX_BODY else data
    return value


@parser.location_loader("query")
def _load_query(request: Request, _: object) -> dict[str, str]:
    """An empty parameter counts as left out, and a repeated one as a list with commas."""
    return {name: text for name, texts in request.args.lists() if (text := ",".join(texts))}


@parser.error_handler
def _refuse(error: ValidationError, *_: Any, **__: Any) -> NoReturn:
    (messages,) = error.messages_dict.values()  # webargs files them under their location
    raise invalid(messages) from None


def fingerprint(environ: WSGIEnvironment) -> bytes:
    """Of the body that was read. Unless it is large, spacing, order and nulls do not count."""
    if isinstance(body := environ[_BODY], bytes):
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
