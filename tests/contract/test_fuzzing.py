"""Schemathesis, with valid and invalid requests for each operation in the spec."""

import json

import pytest
import requests
import schemathesis

from tests.contract.aiming import aim, is_fuzzable
from tests.support.contract import SPEC_PATH
from tests.support.steering import steered

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
CONFIG = {
    "seed": 1,
    "suppress-health-check": ["all"],
    "generation": {"mode": "all", "max-examples": 50, "database": "none"},
    "checks": {"enabled": False} | {name: {"enabled": True} for name in CHECKS},
}


def with_known_values(node):
    """Otherwise a field like `preset` is drawn as any text, and is never valid."""
    return node | {"enum": node["x-known-values"]} if "x-known-values" in node else node


spec = json.loads(SPEC_PATH.read_text(), object_hook=with_known_values)
schema = schemathesis.openapi.from_dict(spec, config=schemathesis.Config.from_dict(CONFIG))
fuzzable = schema.include(lambda context: is_fuzzable(context.operation.definition.raw))


@pytest.fixture
def session():
    with requests.Session() as session:
        session.trust_env = False
        yield session


@pytest.fixture
def statuses(request):
    """Demands a success, since refusals alone would say little about an operation."""
    statuses = []
    yield statuses
    advice = f"{request.node.name} got only {set(statuses)}: give it a scene in aiming.py"
    assert any(status < 300 for status in statuses), advice


@fuzzable.exclude(tag="testing").parametrize()
def test_every_reply_is_in_the_spec_and_no_server_error(
    case, service, live_api, redis_server, session, statuses
):
    aim(case, live_api, redis_server.url)
    reply = case.call_and_validate(base_url=service.url, session=session, allow_redirects=False)
    if case.method.lower() == case.operation.method.lower():  # other methods are tried too
        statuses.append(reply.status_code)


@pytest.fixture(scope="module")
def steered_api():
    with steered() as api:
        yield api


@schema.include(tag="testing").parametrize()
def test_so_is_every_reply_of_a_test_services_controls(case, steered_api, session, statuses):
    case.headers["Authorization"] = f"Bearer {steered_api.key}"
    url = str(steered_api.http.base_url)
    statuses.append(case.call_and_validate(base_url=url, session=session).status_code)


def taking(**properties):
    body = {"application/json": {"schema": {"properties": properties}}}
    return {"requestBody": {"content": body}, "responses": {}}


@pytest.mark.parametrize(
    ("operation", "expected"),
    [
        (taking(name={"type": "string"}), True),
        (taking(url={"type": "string"}), False),
        (taking(hook={"properties": {"callback_url": {}}}), False),
        (taking(target={"format": "uri"}), False),
        ({"parameters": [{"name": "url"}], "responses": {}}, False),
        ({"responses": {"200": {"content": {"text/event-stream": {}}}}}, False),
    ],
)
def test_only_streams_and_operations_that_take_an_address_are_left_out(operation, expected):
    assert is_fuzzable(operation) is expected
