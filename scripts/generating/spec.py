"""What the libraries need to know of the spec, whatever their language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Schema = dict[str, Any]

NOTICE = "Written by scripts/generate from openapi/openapi.json. Do not edit."
REPLY_KINDS = {"text/event-stream": "stream", "text/plain": "text", "application/json": "json"}


@dataclass
class Operation:
    name: str
    summary: str
    method: str
    path: str
    ids: dict[str, Schema]
    fields: Schema
    """An object: the body, or else the query."""
    reply_kind: str
    """One of json, list, text, bytes, stream and none."""
    reply: Schema
    item: Schema
    """Of a list."""


class Spec:
    def __init__(self, document: Schema) -> None:
        self._all: dict[str, Schema] = document["components"]["schemas"]
        # The others are lists and maps that have names only for the sake of other generators.
        self.schemas = {
            name: schema
            for name, schema in self._all.items()
            if "properties" in schema or name == "SeatColor"
        }
        self.operations = [
            self._operation(method, path, operation, item.get("parameters", []))
            for path, item in document["paths"].items()
            for method, operation in item.items()
            if method != "parameters"
        ]

    def resolve(self, schema: Schema) -> Schema:
        """The schema itself, or `{"name": ...}` if it is one of `schemas`."""
        if "allOf" in schema:
            [only] = schema["allOf"]
            return self.resolve(only)
        if "$ref" not in schema:
            return schema
        name = schema["$ref"].rpartition("/")[2]
        return {"name": name} if name in self.schemas else self.resolve(self._all[name])

    def expand(self, schema: Schema) -> Schema:
        schema = self.resolve(schema)
        return self.schemas[schema["name"]] if "name" in schema else schema

    def fields_of(self, schema: Schema) -> Iterator[tuple[str, Schema, bool]]:
        """Each field's name and schema, and whether it is required."""
        for name, field in schema["properties"].items():
            yield name, field, name in schema.get("required", ())

    def _operation(
        self, method: str, path: str, operation: Schema, shared: list[Schema]
    ) -> Operation:
        parameters = shared + operation.get("parameters", [])
        in_path = {each["name"]: each["schema"] for each in parameters if each.get("in") == "path"}
        in_query = [each for each in parameters if each.get("in") == "query"]
        query = {
            "properties": {
                each["name"]: each["schema"] | {"description": each.get("description")}
                for each in in_query
            },
            "required": [each["name"] for each in in_query if each.get("required")],
        }
        body = operation.get("requestBody", {}).get("content", {}).get("application/json")
        assert not (body and in_query), f"{path} has both a body and a query"
        success = operation["responses"][min(operation["responses"])]
        media_type, content = next(iter(success.get("content", {}).items()), ("", {"schema": {}}))
        kind = REPLY_KINDS.get(media_type, "bytes" if media_type else "none")
        reply = self.expand(content["schema"]).get("properties", {})
        listed = reply.get("items") or (reply.get("events") if "has_more" in reply else None)
        return Operation(
            name=operation["operationId"],
            summary=operation["summary"],
            method=method.upper(),
            path=path.lstrip("/"),
            ids={name: in_path[name] for name in re.findall(r"{(\w+)}", path)},
            fields=body["schema"] if body else query,
            reply_kind="list" if listed else kind,
            reply=content["schema"],
            item=self.resolve(listed)["items"] if listed else {},
        )
