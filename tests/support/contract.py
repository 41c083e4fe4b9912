"""Holds a reply to the committed spec."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

SPEC_PATH = Path(__file__).parents[2] / "openapi" / "openapi.json"
SPEC = json.loads(SPEC_PATH.read_text())


def _closed(node):
    """Stricter than clients need: every field and every value of an open set must be documented."""
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _closed(value) for key, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        node.setdefault("additionalProperties", False)
    if "x-known-values" in node:
        node["enum"] = node["x-known-values"]
    return node


_COMPONENTS = {"schemas": _closed(SPEC["components"]["schemas"])}
# Fixed paths first, so that they win over templates.
_ROUTES = [
    (re.compile(re.sub(r"\\{\w+\\}", "[^/]+", re.escape(path))), item)
    for path, item in sorted(SPEC["paths"].items(), key=lambda route: route[0].count("{"))
]


@cache
def _validator(schema_text):
    schema = {**json.loads(schema_text), "components": _COMPONENTS}
    return jsonschema_rs.Draft4Validator(schema, validate_formats=True)


def check_value(value, schema):
    """`schema` is a schema, or the name of one in the spec."""
    if isinstance(schema, str):
        schema = {"$ref": f"#/components/schemas/{schema}"}
    _validator(json.dumps(schema)).validate(value)


def check_reply(response):
    method, path = response.request.method.lower(), response.request.url.path
    item = next((item for pattern, item in _ROUTES if pattern.fullmatch(path)), {})
    if method not in item:
        if response.status_code >= 400 and method != "head":
            check_value(response.json(), "Problem")
        return
    where = f"{response.status_code} from {method} {path}"
    documented = item[method]["responses"].get(str(response.status_code))
    assert documented, f"{where} is not in the spec: {response.text}"
    if "content" not in documented:
        assert response.content == b"", where
        return
    content_type = response.headers["Content-Type"].split(";")[0]
    assert content_type in documented["content"], f"{where} has type {content_type}"
    if content_type.endswith("json"):
        check_value(response.json(), documented["content"][content_type]["schema"])
    if "x-codes" in documented:
        problem = response.json()
        assert problem["code"] in documented["x-codes"], f"{where}: {problem}"
        assert problem["status"] == response.status_code
        assert ("version" in problem) == (response.status_code == 409), problem
        assert ("errors" in problem) == (problem["code"] == "invalid_request"), problem
        assert all(name in response.headers for name in documented.get("headers", ())), where
