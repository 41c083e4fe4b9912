"""How flask-smorest reads a request. A body is JSON whatever its Content-Type says."""

import json
from functools import lru_cache
from typing import Any, NoReturn
from wsgiref.types import WSGIEnvironment

from flask import Request, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.wsgi import get_content_length, get_input_stream

from ludo.errors import Code, Refusal
from ludo.schemas.base import MAX_BODY, BodySchema, invalid, load
from ludo.schemas.fields import IdList, LookupText
from ludo.schemas.parsing import NotJson, read_json
from ludo.schemas.spelling import respelled
from ludo.store.keys import digest

SHORT_BODY = 64
_BYTES, _PARSED, _FINGERPRINT = "ludo.body", "ludo.parsed_body", "ludo.fingerprint"
_canonical = json.JSONEncoder(sort_keys=True).encode


class Parser(FlaskParser):
    def parse(self, argmap: Any, *args: Any, **options: Any) -> Any:
        """Rolls and moves repeat a few short bodies, and parsing adds 7% to an action's CPU."""
        if getattr(argmap, "is_cached", False) and len(data := _body(argmap)) <= SHORT_BODY:
            request.environ[_FINGERPRINT], arguments = _parse_once(argmap, data)
            return arguments
        return super().parse(argmap, *args, **options)


@lru_cache(maxsize=4096)
def _parse_once(schema: BodySchema, data: bytes) -> tuple[bytes, Any]:
    value = _json(data, schema)
    arguments = load(schema, value)
    return _fingerprint_of(value), arguments


parser = Parser(unknown=None)  # each schema says what to do with a field that it does not know


@parser.location_loader("json")
def _load_body(request: Request, schema: BodySchema) -> object:
    value = request.environ[_PARSED] = _json(_body(schema), schema)
    return value


@parser.location_loader("query")
def _load_query(request: Request, schema: Schema) -> dict[str, str]:
    """An empty parameter counts as left out, and a repeated one as a list with commas."""
    return {
        name: text
        for name, texts in request.args.lists()
        if (text := ",".join(texts)) or isinstance(schema.fields.get(name), IdList | LookupText)
    }


@parser.error_handler
def _refuse(error: ValidationError, *_: Any, **__: Any) -> NoReturn:
    (messages,) = error.messages_dict.values()  # webargs files them under their location
    raise invalid(messages) from None


def fingerprint(environ: WSGIEnvironment) -> bytes:
    """Of the body that was read. Unless it is large, spacing, order and nulls do not count."""
    if len(environ[_BYTES]) > MAX_BODY:
        return digest(environ[_BYTES].decode("latin-1"))
    return environ.get(_FINGERPRINT) or _fingerprint_of(environ[_PARSED])


def _fingerprint_of(value: object) -> bytes:
    try:
        return digest(_canonical(without_nulls(value)))
    except RecursionError:
        raise Refusal(Code.MALFORMED_REQUEST, "The body is nested too deeply to read.") from None


def without_nulls(value: object) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [without_nulls(inner) for inner in value]
    return value


def _json(data: bytes, schema: BodySchema) -> object:
    try:
        value = read_json(data)
    except NotJson as error:
        raise Refusal(Code.MALFORMED_REQUEST, f"The body {error}") from None
    return {} if value is None else respelled(value, schema)  # Go sends null for no body


def _body(schema: BodySchema) -> bytes:
    environ = request.environ
    if _BYTES not in environ:
        environ[_BYTES] = _read_bytes(environ, schema.max_bytes)
    data: bytes = environ[_BYTES]
    return data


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
