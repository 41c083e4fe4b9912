"""The OpenAPI document as a whole."""

from functools import cached_property
from inspect import cleandoc
from typing import Any

import flask_smorest
import msgspec
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask

from ludo import __version__
from ludo.engine.color import Color
from ludo.http.operations import IDEMPOTENCY_KEY
from ludo.schemas.fields import IdList
from ludo.schemas.json import Json

DESCRIPTION = """\
Ludo over REST. Create a game, then roll and move with its seat tokens. Every action answers with \
the game and the events that it caused.

A field that does not apply is left out, never null. Ignore fields and values that you do not \
know: releases add them, and never rename or remove. Errors are `application/problem+json` with a \
stable `code`. Send an `Idempotency-Key` with each POST or PATCH, and any retry is safe."""

# Generators make a type of each enum that is spelled out, so one that recurs needs a name.
# A plain `Color` would clash with SwiftUI's and Compose's.
NAMED_ENUMS = {"SeatColor": [str(color) for color in Color]}


def _with_named_enums(schema: Json) -> Json:
    for name, values in NAMED_ENUMS.items():
        if schema.get("enum") == values:
            reference = {"$ref": f"#/components/schemas/{name}"}
            rest = {key: value for key, value in schema.items() if key not in ("type", "enum")}
            # In OpenAPI 3.0 whatever stands beside a $ref is ignored.
            return {"allOf": [reference], **rest} if rest else reference
    return {
        key: _with_named_enums(value) if isinstance(value, dict) else value
        for key, value in schema.items()
    }


def _with_commas(_: object, field: object, **__: Any) -> Json:
    return {"explode": False} if isinstance(field, IdList) else {}


class _SchemaPlugin(MarshmallowPlugin):
    def init_spec(self, spec: APISpec) -> None:
        super().init_spec(spec)
        assert self.converter
        self.converter.add_parameter_attribute_function(_with_commas)

    def schema_helper(self, name: str, _: Any, schema: Any = None, **options: Any) -> Any:  # type: ignore[override]
        described = super().schema_helper(name, _, schema=schema, **options)  # type: ignore[no-untyped-call]
        if described and (docstring := schema.__doc__):
            described["description"] = cleandoc(docstring)
        if described and getattr(schema, "appears_in_replies", False):
            described.pop("additionalProperties", None)
        return described and _with_named_enums(described)


class Api(flask_smorest.Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask) -> None:
        super().__init__(
            app,
            spec_kwargs={
                "title": "Ludo",
                "version": __version__,
                # Not 3.1, which some generators still get wrong.
                "openapi_version": "3.0.3",
                "info": {"description": DESCRIPTION},
                "servers": [{"url": "/"}],
                "marshmallow_plugin": _SchemaPlugin(),
            },
        )
        self.spec.components.security_scheme(
            "bearer",
            {"type": "http", "scheme": "bearer", "description": "Each operation says which token."},
        )
        self.spec.components.parameter("IdempotencyKey", "header", IDEMPOTENCY_KEY)
        for name, values in NAMED_ENUMS.items():
            self.spec.components.schema(name, {"type": "string", "enum": values})
        app.extensions["ludo.api"] = self

    def _leave_out(self) -> None:
        """The library's error body and pagination header, which this API does not use."""

    _register_error_handlers = _register_responses = _register_pagination_header = _leave_out

    @cached_property
    def document(self) -> bytes:
        spec: Json = self.spec.to_dict()
        return msgspec.json.format(msgspec.json.encode(spec), indent=2) + b"\n"

    def document_under(self, prefix: str) -> bytes:
        """Replacing the `url` in `servers` costs far less than encoding anew."""
        return self.document.replace(
            b'"url": "/"', b'"url": %s' % msgspec.json.encode(prefix or "/"), 1
        )
