"""The OpenAPI document as a whole."""

from collections.abc import Iterator
from copy import deepcopy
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
from ludo.schemas.fields import Choice, IdList
from ludo.schemas.json import Json

DESCRIPTION = """\
Ludo over REST. Create a game, then roll and move with its seat tokens. Every action answers with \
the game and the events that it caused.

A field that does not apply is left out, never null. Ignore fields and values that you do not \
know: releases add them, and never rename or remove. Errors are `application/problem+json` with a \
stable `code`. Send an `Idempotency-Key` with each POST or PATCH, and any retry is safe.

Generate a Go client from `/openapi-go.json`, or it will refuse the fields that releases add."""

# Choices that recur are described once. A plain `Color` would clash with SwiftUI's and Compose's.
NAMED_CHOICES = {"SeatColor": Choice("", Color).metadata}
SCHEMAS = "#/components/schemas/"
CONTENTS = {"array": "items", "object": "additionalProperties"}


def _with_named_choices(schema: Json) -> Json:
    for name, choice in NAMED_CHOICES.items():
        if schema.get("x-known-values") == choice["x-known-values"]:
            reference = {"$ref": SCHEMAS + name}
            rest = {key: value for key, value in schema.items() if key not in ("type", *choice)}
            if own := schema["description"].removesuffix(choice["description"]).strip():
                rest["description"] = own
            # In OpenAPI 3.0 whatever stands beside a $ref is ignored.
            return {"allOf": [reference], **rest} if rest else reference
    return {
        key: _with_named_choices(value) if isinstance(value, dict) else value
        for key, value in schema.items()
    }


def _name_optional_collections(spec: Json) -> None:
    """Makes each optional list or map in a request an `allOf` of a schema of its own.

    In any other spelling, nullable or a plain `$ref` too, openapi-generator's Dart client sends one
    that is unset as empty, which erases what is stored. Generators make no class of a list, and
    those that make one of a map give it this same name.
    """
    schemas = spec["components"]["schemas"]
    bodies = [
        operation.get("requestBody")
        for item in spec["paths"].values()
        for method, operation in item.items()
        if method != "parameters"
    ]
    for owner in sorted(set(_schemas_in(bodies, schemas))):
        properties = schemas[owner].get("properties", {})
        for key, field in properties.items():
            is_optional = key not in schemas[owner].get("required", ())
            if is_optional and field.get("type") in CONTENTS:
                name = owner + key.title().replace("_", "")
                properties[key] = _named_collection(schemas, name, field)


def _named_collection(schemas: Json, name: str, field: Json) -> Json:
    prose: Json = {word: field[word] for word in ("description", "example") if word in field}
    collection = {word: field[word] for word in field if word not in prose}
    contents = CONTENTS[field["type"]]
    if "$ref" not in field[contents]:  # openapi-generator would warn that they have no name
        collection[contents] = _named(schemas, f"{name}Item", field[contents])
    return {"allOf": [_named(schemas, name, collection)], **prose}


def _named(schemas: Json, name: str, schema: Json) -> Json:
    assert name not in schemas, f"Two schemas are called {name}."
    schemas[name] = schema
    return {"$ref": SCHEMAS + name}


def _schemas_in(node: object, schemas: Json) -> Iterator[str]:
    """The names of those that it refers to, at any depth."""
    match node:
        case {"$ref": str(reference)}:
            yield (name := reference.removeprefix(SCHEMAS))
            yield from _schemas_in(schemas[name], schemas)
        case dict():
            yield from _schemas_in(list(node.values()), schemas)
        case list():
            for item in node:
                yield from _schemas_in(item, schemas)


def _encoded(spec: Json) -> bytes:
    return msgspec.json.format(msgspec.json.encode(spec), indent=2) + b"\n"


def served_under(prefix: str, document: bytes) -> bytes:
    """Replacing the `url` in `servers` costs far less than encoding anew."""
    return document.replace(b'"url": "/"', b'"url": %s' % msgspec.json.encode(prefix or "/"), 1)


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
        return described and _with_named_choices(described)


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
        for name, choice in NAMED_CHOICES.items():
            self.spec.components.schema(name, {"type": "string", **choice})
        app.extensions["ludo.api"] = self

    def _leave_out(self) -> None:
        """The library's error body and pagination header, which this API does not use."""

    _register_error_handlers = _register_responses = _register_pagination_header = _leave_out

    @cached_property
    def document(self) -> bytes:
        spec: Json = deepcopy(self.spec.to_dict())
        _name_optional_collections(spec)
        return _encoded(spec)

    @cached_property
    def go_document(self) -> bytes:
        """The same, but each open object says that it is open.

        Otherwise openapi-generator's Go client refuses unknown fields. It cannot be the only
        document, because every spelling that Go heeds makes the Kotlin class a HashMap.
        """
        spec: Json = msgspec.json.decode(self.document)
        for schema in spec["components"]["schemas"].values():
            if "properties" in schema:
                schema.setdefault("additionalProperties", True)
        return _encoded(spec)
