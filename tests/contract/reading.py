"""Ways through the committed spec."""

from functools import reduce
from operator import getitem

from tests.support.contract import SPEC

OPERATIONS = {
    f"{method.upper()} {path}": operation
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}
REQUESTS = [operation.get("requestBody") for operation in OPERATIONS.values()]
REPLIES = [operation["responses"] for operation in OPERATIONS.values()]


def objects_in(node, seen=None):
    """Every JSON object in or referred to by `node`, examples aside."""
    seen = set() if seen is None else seen
    if isinstance(node, list):
        for item in node:
            yield from objects_in(item, seen)
    elif isinstance(node, dict) and id(node) not in seen:
        seen.add(id(node))
        yield node
        if reference := node.get("$ref"):
            yield from objects_in(reduce(getitem, reference.split("/")[1:], SPEC), seen)
        yield from objects_in([value for key, value in node.items() if key != "example"], seen)


def resolved(field):
    """The schema behind its `allOf` and its reference."""
    return next(node for node in objects_in(field) if not node.keys() & {"allOf", "$ref"})


def optional_collections(node):
    """Each list or map in `node` that may be left out: its name, its field and its own schema."""
    return [
        (name, field, schema)
        for owner in objects_in(node)
        for name, field in owner.get("properties", {}).items()
        if name not in owner.get("required", ())
        and (schema := resolved(field)).get("type") in ("array", "object")
        and "properties" not in schema
    ]
