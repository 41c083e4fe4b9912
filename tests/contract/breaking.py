"""What a later OpenAPI document takes from a client that was written against an earlier one.

A request may come to allow more, and a reply to promise more. A change to a keyword that has no
rule here is reported, so that nothing passes for want of a rule.
"""

from functools import reduce
from math import inf
from operator import getitem

REQUEST, REPLY = "request", "reply"
METHODS = {"get", "put", "post", "delete", "options", "head", "patch", "trace"}

PROSE = {"description", "summary", "example", "examples", "externalDocs", "deprecated"}
NAMED_PARTS = {"properties", "parameters", "responses", "headers", "content"}
SINGLE_PARTS = {"schema", "items", "requestBody"}
OPEN_LISTS = {"x-codes", "x-known-values", "security"}
UPPER_BOUNDS = {"maximum", "maxLength", "maxItems", "maxProperties"}
LOWER_BOUNDS = {"minimum", "minLength", "minItems", "minProperties"}


def breaking_changes(old, new):
    """A line for each, which says where it is."""
    return list(_Comparison(old, new).documents())


class _Comparison:
    def __init__(self, old, new):
        self._old, self._new = old, new
        self._compared = set()

    def documents(self):
        old, new = self._old, self._new
        for name in old["components"]["schemas"].keys() - new["components"]["schemas"].keys():
            yield f"schema {name}: removed"  # generators name a class after each
        for name, scheme in old["components"]["securitySchemes"].items():
            later = new["components"].get("securitySchemes", {}).get(name)
            yield from self._part(f"security scheme {name}", scheme, later, REQUEST)
        for server in old["servers"]:
            if server["url"] not in [later["url"] for later in new.get("servers", [])]:
                yield f"server {server['url']}: removed"
        later_operations = _operations(new)
        for name, operation in _operations(old).items():
            yield from self._part(name, operation, later_operations.get(name), REQUEST)

    def _part(self, place, old, new, side):
        if new is None:
            yield f"{place}: removed"
            return
        old, new = _unwrapped(old), _unwrapped(new)
        if "$ref" not in old and _is_alias(target := _target(self._new, new)):
            new = {key: value for key, value in new.items() if key != "$ref"} | target
        if reference := old.get("$ref"):
            if new.get("$ref") != reference:
                yield f"{place}: is no longer {reference}"
                return
            if (reference, side) not in self._compared:
                self._compared.add((reference, side))
                name = f"{reference.rpartition('/')[2]} in a {side}"
                yield from self._part(name, _target(self._old, old), _target(self._new, new), side)
        for keyword in sorted((old.keys() | new.keys()) - PROSE - {"$ref"}):
            yield from self._keyword(place, keyword, old.get(keyword), new.get(keyword), side)

    def _keyword(self, place, keyword, old, new, side):
        inner = f"{place} > {keyword}"
        if keyword in NAMED_PARTS:
            old, new = old or {}, new or {}
            side = REPLY if keyword == "responses" else side
            for name, part in old.items():
                yield from self._part(f"{inner} > {name}", part, new.get(name), side)
            if keyword == "parameters":
                added = (name for name in new if name not in old and new[name].get("required"))
                yield from (f"{inner} > {name}: new and required" for name in added)
        elif keyword == "requestBody" and old is None:
            if new.get("required"):
                yield f"{inner}: new and required"
        elif isinstance(old, dict) and (
            keyword in SINGLE_PARTS or (keyword == "additionalProperties" and isinstance(new, dict))
        ):
            yield from self._part(inner, old, new, side)
        elif old != new and not _is_harmless(keyword, old, new, side):
            yield f"{inner}: was {old}, is {new}"


def _is_harmless(keyword, old, new, side):
    if keyword == "security":  # none at all lets anyone in, as an empty requirement does
        old, new = old or [{}], new or [{}]
    if keyword in OPEN_LISTS:
        return _within(old or [], new or [])
    if keyword == "tags":  # generators file an operation under its first
        return (new or [])[: len(old or [])] == (old or [])
    if keyword == "default":
        return old is None
    if keyword == "enum" and old and not _within(old, new or old):
        return False  # in a reply too, since generators make a constant of each value
    narrower, wider = (old, new) if side == REQUEST else (new, old)
    return _allows_no_less(keyword, wider, narrower)


def _allows_no_less(keyword, wider, narrower):
    """None stands for a keyword that is left out."""
    if keyword in UPPER_BOUNDS:
        return (inf if wider is None else wider) >= (inf if narrower is None else narrower)
    if keyword in LOWER_BOUNDS:
        return (-inf if wider is None else wider) <= (-inf if narrower is None else narrower)
    match keyword:
        case "required" if isinstance(wider or narrower, list):
            return _within(wider or [], narrower or [])
        case "required":
            return not wider
        case "nullable":
            return not narrower
        case "enum":
            return wider is None or (narrower is not None and _within(narrower, wider))
        case "pattern":
            return wider is None
        case "additionalProperties":
            return wider in (None, True) or narrower is False
    return False


def _within(some, others):
    return all(value in others for value in some)


def _operations(spec):
    """Each with its path's parameters and its own, by where they go and their names."""
    operations = {}
    for path, item in spec["paths"].items():
        for method in sorted(METHODS & item.keys()):
            listed = [*item.get("parameters", []), *item[method].get("parameters", [])]
            parameters = [_target(spec, parameter) for parameter in listed]
            operations[f"{method.upper()} {path}"] = {
                "security": spec.get("security"),
                **item[method],
                "parameters": {f"{p['in']} {p['name']}": p for p in parameters},
            }
    return operations


def _target(spec, node):
    """None if the reference leads nowhere."""
    if "$ref" not in node:
        return node
    *section, name = node["$ref"].split("/")[1:]
    return reduce(getitem, section, spec).get(name)


def _is_alias(schema):
    """Generators write such a schema out wherever it is used, so naming it changes no client."""
    return schema is not None and not schema.keys() & {"properties", "enum"}


def _unwrapped(node):
    """A lone `allOf` is only how OpenAPI 3.0 puts a description beside a reference."""
    if len(node.get("allOf", [])) != 1:
        return node
    return {key: value for key, value in node.items() if key != "allOf"} | node["allOf"][0]
