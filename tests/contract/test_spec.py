import json
import re
import sys
from collections import Counter

import pytest
from openapi_spec_validator import OpenAPIV30SpecValidator

from ludo.app import create_app
from ludo.settings import Settings
from tests.contract.reading import OPERATIONS, REPLIES, REQUESTS, objects_in, optional_collections
from tests.support.contract import SPEC, SPEC_PATH, check_value
from tests.support.tools import run

each_operation = pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def test_the_committed_spec_is_what_the_code_generates():
    is_fresh = run(sys.executable, "-m", "ludo.api") == SPEC_PATH.read_text()
    assert is_fresh, "stale: run `python -m ludo.api > openapi/openapi.json`"


def test_the_committed_spec_is_what_is_served(live_api):
    assert live_api.get("/openapi.json").content == SPEC_PATH.read_bytes()


def test_it_is_valid_openapi_3_0_3():
    assert SPEC["openapi"] == "3.0.3"
    assert list(OpenAPIV30SpecValidator(SPEC).iter_errors()) == []


def test_it_has_every_route_and_those_of_a_test_service_too(redis_server):
    app = create_app(Settings(redis_url=redis_server.url))
    routes = {
        f"{method} " + re.sub(r"<(?:[^>]+:)?(\w+)>", r"{\1}", rule.rule)
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule not in ("/", "/docs", "/console", "/console/")
        and not rule.endpoint.endswith("static")
    }
    app.extensions["ludo"].close()
    assert routes == OPERATIONS.keys() - {"POST /v1/test/clock", "POST /v1/test/faults"}


def test_operation_ids_are_unique():
    assert repeated(operation["operationId"] for operation in OPERATIONS.values()) == []


@each_operation
def test_an_operation_is_named_and_says_who_may_call_it(operation):
    assert re.fullmatch("[a-z][A-Za-z]+", operation["operationId"])
    assert operation["summary"]
    assert operation["security"] in ([], [{"bearer": []}], [{}, {"bearer": []}])
    assert ("401" in operation["responses"]) == bool(operation["security"])


@each_operation
def test_an_operation_lists_its_problems(operation):
    problems = {int(s): reply for s, reply in operation["responses"].items() if int(s) >= 400}
    assert problems.keys() >= ({400, 413, 422, 500} if "requestBody" in operation else {500})
    for status, reply in problems.items():
        problem = reply["content"]["application/problem+json"]
        assert problem["schema"] == {"$ref": "#/components/schemas/Problem"}
        assert problem["example"]["status"] == status
        assert problem["example"]["code"] in reply["x-codes"]


@each_operation
def test_each_json_body_has_an_example(operation):
    assert any(status.startswith("2") for status in operation["responses"])
    for message in (operation.get("requestBody", {}), *operation["responses"].values()):
        for media_type, body in message.get("content", {}).items():
            assert "example" in body or not media_type.endswith("json"), message


def test_every_example_fits_its_schema():
    examples = [node for node in objects_in(SPEC) if "example" in node]
    assert len(examples) > len(OPERATIONS)
    for node in examples:
        check_value(node["example"], node.get("schema", node))


def test_no_rule_option_has_a_default():
    """A generated client would send it, over the preset's value."""
    options = SPEC["components"]["schemas"]["Rules"]["properties"]
    assert "arm_length" in options
    assert [node for node in objects_in(options) if "default" in node] == []


def test_nothing_is_nullable():
    assert [node for node in objects_in(SPEC) if "nullable" in node] == []


def test_replies_are_open_to_new_fields():
    """By saying nothing. With `true`, each generated Kotlin class would be a HashMap."""
    schemas = [node for node in objects_in(REPLIES) if "properties" in node]
    assert SPEC["components"]["schemas"]["Rules"] in schemas
    assert [schema for schema in schemas if "additionalProperties" in schema] == []


def test_the_spec_for_go_differs_only_in_saying_that_replies_are_open(live_api):
    spec = live_api.get("/openapi-go.json").json()
    replies = [node for node in objects_in(REPLIES) if "properties" in node]
    message = objects_in(SPEC["components"]["schemas"]["WebhookMessage"])
    replies += [node for node in message if "properties" in node]
    for name, schema in SPEC["components"]["schemas"].items():
        if schema in replies:
            assert spec["components"]["schemas"][name].pop("additionalProperties") is True
    assert spec == SPEC
    named = SPEC["components"]["schemas"].values()
    assert [schema for schema in replies if schema not in named] == [], "Go would read it strictly"


def test_an_optional_list_or_map_in_a_request_is_wrapped_in_all_of():
    """Or a generated Dart client sends it as empty when it is unset."""
    collections = optional_collections(REQUESTS)
    assert {"queues", "emotes", "entry_rolls", "captures"} <= {name for name, *_ in collections}
    bare = [name for name, field, _ in collections if "$ref" not in field.get("allOf", [{}])[0]]
    assert bare == []


def test_an_optional_collection_of_objects_that_is_sent_back_may_be_empty():
    """A generated Dart client reads a missing one as empty, however the spec spells it."""
    sent = [field for _, field, _ in optional_collections(REQUESTS)]
    least = {
        name: collection.get("minItems", 0) + collection.get("minProperties", 0)
        for name, field, collection in optional_collections(REPLIES)
        if field in sent and any(node.keys() & {"properties", "enum"} for node in objects_in(field))
    }
    # tests/records shows that each of these means the same empty as left out.
    assert least == {"captures": 0, "scripted": 0}


@pytest.mark.parametrize(("schema", "field"), [("Event", "type"), ("Problem", "code")])
def test_sets_that_grow_are_not_enums(schema, field):
    assert "enum" not in SPEC["components"]["schemas"][schema]["properties"][field]


def test_a_colour_is_a_string_whose_values_are_listed_once():
    colors = ["red", "green", "yellow", "blue", "purple", "orange"]
    (listing,) = (node for node in objects_in(SPEC) if node.get("x-known-values") == colors)
    assert listing is SPEC["components"]["schemas"]["SeatColor"]
    assert [node for node in objects_in(SPEC) if "red" in node.get("enum", ())] == []


def test_no_enum_is_spelled_out_twice():
    """Clients would get two types that do not mix. Give it a schema of its own."""
    assert repeated(json.dumps(node["enum"]) for node in objects_in(SPEC) if "enum" in node) == []
