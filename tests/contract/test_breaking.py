"""The comparison of specs reports each kind of breaking edit, and lets additions pass."""

import json
from functools import reduce

import pytest

from tests.contract.breaking import breaking_changes
from tests.contract.releasing import RELEASES

RELEASED = (RELEASES / "1.0.0" / "openapi.json").read_text()

# A place is the keys that lead to it, with spaces between. A parameter goes by its name.
SCHEMAS = "components schemas"
CREATE, LOBBY = "paths /v1/games post", "paths /v1/lobby get"
GAME = "paths /v1/games/{game_id}"
NEW_GAME, SEAT_REQUEST = f"{SCHEMAS} CreateGameRequest", f"{SCHEMAS} SeatRequest"
TURN, CLOCK = f"{SCHEMAS} Turn", f"{SCHEMAS} Clock"  # a reply; both sent and received
TEXT = {"type": "string"}
QUERY = {"in": "query", "name": "region", "schema": TEXT}
BODY = {"content": {"application/json": {"schema": TEXT}}}


def at(spec, place):
    def child(node, key):
        return node[key] if isinstance(node, dict) else next(p for p in node if p["name"] == key)

    return reduce(child, place.split(), spec)


def put(place, key, value):
    return lambda spec: at(spec, place).update({key: value})


def drop(place, key):
    return lambda spec: at(spec, place).pop(key)


def rename(place, key, new_key):
    return lambda spec: at(spec, place).update({new_key: at(spec, place).pop(key)})


def append(place, value):
    return lambda spec: at(spec, place).append(value)


def remove(place, value):
    return lambda spec: at(spec, place).remove(value)


def rename_schema(spec):
    spec.update(json.loads(RELEASED.replace('schemas/Turn"', 'schemas/Go"')))
    rename(SCHEMAS, "Turn", "Go")(spec)


def name_seats(**changes):
    def edit(spec):
        fields = at(spec, f"{NEW_GAME} properties")
        at(spec, SCHEMAS)["Seats"] = fields["seats"] | changes
        fields["seats"] = {"allOf": [{"$ref": "#/components/schemas/Seats"}]}

    return edit


BREAKING = {
    "path removed": (drop("paths", "/v1/lobby"), "GET /v1/lobby: removed"),
    "method removed": (drop(GAME, "delete"), "DELETE /v1/games/{game_id}: removed"),
    "operationId renamed": (put(LOBBY, "operationId", "browse"), "operationId"),
    "tag renamed": (put(LOBBY, "tags", ["Other"]), "tags"),
    "server moved": (put("", "servers", [{"url": "/api"}]), "server /"),
    "credential required": (remove(f"{CREATE} security", {}), "security"),
    "scheme changed": (put("components securitySchemes bearer", "scheme", "basic"), "basic"),
    "parameter removed": (drop(LOBBY, "parameters"), "query limit: removed"),
    "parameter renamed": (put(f"{LOBBY} parameters limit", "name", "most"), "limit: removed"),
    "parameter moved": (put(f"{LOBBY} parameters limit", "in", "header"), "limit: removed"),
    "parameter made required": (put(f"{LOBBY} parameters limit", "required", True), "required"),
    "required parameter added": (
        append(f"{LOBBY} parameters", QUERY | {"required": True}),
        "region: new and required",
    ),
    "parameter bounded": (put(f"{LOBBY} parameters limit schema", "maximum", 5), "maximum"),
    "default changed": (put(f"{LOBBY} parameters limit schema", "default", 1), "default"),
    "path's parameter retyped": (put(f"{GAME} parameters game_id schema", "type", "integer"), "id"),
    "shared parameter renamed": (
        put("components parameters IdempotencyKey", "name", "Request-Id"),
        "Idempotency-Key: removed",
    ),
    "body removed": (drop(CREATE, "requestBody"), "requestBody: removed"),
    "body made required": (put(f"{CREATE} requestBody", "required", True), "required"),
    "required body added": (
        put(f"{GAME} delete", "requestBody", BODY | {"required": True}),
        "requestBody: new and required",
    ),
    "request media type changed": (
        rename(f"{CREATE} requestBody content", "application/json", "text/plain"),
        "application/json: removed",
    ),
    "request field removed": (drop(f"{NEW_GAME} properties", "listed"), "listed: removed"),
    "request field made required": (put(NEW_GAME, "required", ["seats"]), "required"),
    "request field retyped": (put(f"{NEW_GAME} properties listed", "type", "string"), "type"),
    "text shortened": (put(f"{SEAT_REQUEST} properties name", "maxLength", 3), "maxLength"),
    "pattern added": (put(f"{SEAT_REQUEST} properties name", "pattern", "^a"), "pattern"),
    "text closed": (put(f"{SEAT_REQUEST} properties name", "enum", ["Zoë"]), "enum"),
    "list lengthened": (put(f"{NEW_GAME} properties seats", "minItems", 3), "minItems"),
    "list named and lengthened": (name_seats(minItems=3), "seats > minItems"),
    "list named and retyped": (name_seats(items=TEXT), "seats > items: is no longer"),
    "minimum raised": (put(f"{CLOCK} properties seconds", "minimum", 60), "minimum"),
    "map's values shortened": (
        put(f"{NEW_GAME} properties metadata additionalProperties", "maxLength", 1),
        "maxLength",
    ),
    "object closed": (put(CLOCK, "additionalProperties", False), "additionalProperties"),
    "keyword with no rule": (put(f"{CLOCK} properties seconds", "multipleOf", 5), "multipleOf"),
    "status removed": (drop(f"{CREATE} responses", "422"), "422: removed"),
    "status changed": (rename(f"{CREATE} responses", "201", "200"), "201: removed"),
    "header removed": (drop(f"{CREATE} responses 201 headers", "Location"), "Location: removed"),
    "reply media type removed": (drop(f"{LOBBY} responses 200", "content"), "json: removed"),
    "error code removed": (remove(f"{CREATE} responses 422 x-codes", "invalid_request"), "x-codes"),
    "known value removed": (
        remove(f"{SCHEMAS} Seat properties kind x-known-values", "bot"),
        "x-known-values",
    ),
    "schema renamed": (rename_schema, "schema Turn: removed"),
    "schema swapped": (
        put(f"{TURN} properties legal_moves items", "$ref", "#/components/schemas/RatedMove"),
        "no longer #/components/schemas/Move",
    ),
    "reply field removed": (drop(f"{TURN} properties", "die"), "die: removed"),
    "reply field renamed": (rename(f"{TURN} properties", "die", "roll"), "die: removed"),
    "reply field made optional": (remove(f"{TURN} required", "sixes"), "required"),
    "reply field made nullable": (put(f"{TURN} properties die", "nullable", True), "nullable"),
    "reply field retyped": (put(f"{TURN} properties die", "type", "number"), "type"),
    "format changed": (put(f"{TURN} properties deadline", "format", "date"), "format"),
    "items retyped": (put(f"{SCHEMAS} Move properties path items", "type", "string"), "type"),
    "reply enum grown": (append(f"{TURN} properties phase enum", "wait"), "enum"),
    "reply enum shrunk": (remove(f"{TURN} properties phase enum", "move"), "enum"),
    "reply enum opened": (drop(f"{TURN} properties phase", "enum"), "enum"),
    "named enum grown": (append(f"{SCHEMAS} SeatColor enum", "pink"), "SeatColor in a reply"),
    "reply bound loosened": (drop(f"{CLOCK} properties seconds", "maximum"), "Clock in a reply"),
    "two-way field made required": (append(f"{CLOCK} required", "then"), "Clock in a request"),
}

HARMLESS = {
    "version": put("info", "version", "9.0.0"),
    "prose": put(TURN, "description", "Other words."),
    "example": put(f"{LOBBY} responses 200 content application/json", "example", {}),
    "deprecation": put(LOBBY, "deprecated", True),
    "path": put("paths", "/v1/news", {"get": {"responses": {}}}),
    "method": put(GAME, "patch", {"responses": {}}),
    "optional parameter": append(f"{LOBBY} parameters", QUERY),
    "optional body": put(f"{GAME} delete", "requestBody", BODY),
    "way to sign in": append(f"{CREATE} security", {"cookie": []}),
    "request field": put(f"{NEW_GAME} properties", "title", TEXT),
    "request field made optional": drop(f"{SCHEMAS} MoveRequest", "required"),
    "longer text": put(f"{SEAT_REQUEST} properties name", "maxLength", 1000),
    "bound lifted": drop(f"{LOBBY} parameters limit schema", "maximum"),
    "status": put(f"{LOBBY} responses", "410", {"description": "Gone"}),
    "header": put(f"{CREATE} responses 201 headers", "Link", {"schema": TEXT}),
    "media type": put(f"{LOBBY} responses 200 content", "text/csv", {"schema": TEXT}),
    "error code": append(f"{CREATE} responses 422 x-codes", "too_odd"),
    "known value": append(f"{SCHEMAS} Seat properties kind x-known-values", "ghost"),
    "schema": put(SCHEMAS, "News", TEXT),
    "reply field": put(f"{TURN} properties", "hint", TEXT),
    "reply field made required": append(f"{TURN} required", "die"),
    "list named": name_seats(),
    "reference described": put(
        f"{SCHEMAS} Seat properties",
        "color",
        {"allOf": [{"$ref": "#/components/schemas/SeatColor"}], "description": "Its own."},
    ),
}


def reported_after(edit):
    edit(edited := json.loads(RELEASED))
    assert edited != json.loads(RELEASED)
    return breaking_changes(json.loads(RELEASED), edited)


@pytest.mark.parametrize(("edit", "words"), BREAKING.values(), ids=BREAKING)
def test_a_breaking_edit_is_reported(edit, words):
    assert words in "\n".join(reported_after(edit))


@pytest.mark.parametrize("edit", HARMLESS.values(), ids=HARMLESS)
def test_an_addition_passes(edit):
    assert reported_after(edit) == []


def test_an_enum_that_is_only_sent_may_grow_and_not_shrink():
    short, long = json.loads(RELEASED), json.loads(RELEASED)
    put(f"{SEAT_REQUEST} properties name", "enum", ["Zoë"])(short)
    put(f"{SEAT_REQUEST} properties name", "enum", ["Zoë", "Ravi"])(long)
    assert breaking_changes(short, long) == []
    assert breaking_changes(long, short) != []
