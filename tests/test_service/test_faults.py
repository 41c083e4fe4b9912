import re
import time

import httpx
import pytest

from ludo.game.faults import MAX_PENDING_FAULTS
from ludo.http.acting_out import SLOW_SECONDS
from tests.contract.reading import OPERATIONS
from tests.support.client import ok, refused
from tests.support.racing import race
from tests.support.steering import steered
from tests.support.stream import Stream


def pending(api, operation):
    return ok(api.add_faults(operation))["faults"]


@pytest.mark.parametrize("route", OPERATIONS)
def test_any_operation_can_be_refused(service, route):
    method, path = re.sub(r"\{\w+\}", "6", route).split()
    name = OPERATIONS[route]["operationId"]
    added = ok(service.add_faults(name, "rate_limited", "unavailable"))
    assert added == {"operation": name, "faults": ["rate_limited", "unavailable"]}
    assert service.request("OPTIONS", path).is_success
    for code in added["faults"]:
        reply = service.request(method, path)
        refused(reply, code)
        assert reply.headers["Retry-After"] == "1"
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert pending(service, name) == []


def test_a_refused_join_changes_nothing_and_a_lost_one_is_made(service):
    table = service.create(seats=[{"kind": "open"}] * 3)
    code, guest = table.created["join_code"], service.sign_in()
    ok(service.add_faults("joinGame", "unavailable", "lose_reply"))
    refused(service.join(code, guest["token"], "once"), "unavailable")
    assert table.fetch()["version"] == table.game["version"]
    with pytest.raises(httpx.RemoteProtocolError):
        service.join(code, guest["token"], "once")
    assert table.fetch()["version"] == table.game["version"] + 1
    assert service.join(code, guest["token"], "once").headers["Idempotent-Replayed"] == "true"


def test_a_slow_reply_is_the_usual_one(service):
    ok(service.add_faults("getRulesets", "slow"))
    began = time.monotonic()
    slow = ok(service.get("/v1/rulesets"))
    assert time.monotonic() - began >= SLOW_SECONDS
    assert slow == ok(service.get("/v1/rulesets"))


def test_a_stream_is_cut_after_its_first_message_or_before_it():
    with steered() as api:
        table = api.create()
        ok(api.add_faults("streamGame", "drop", "lose_reply", "drop"))
        with Stream(api, table.id, after=0) as stream:
            assert stream.message()["game"]["id"] == table.id
            with pytest.raises(httpx.RemoteProtocolError):
                stream.message()
        with pytest.raises(httpx.RemoteProtocolError):
            Stream(api, table.id)
        refused(api.get("/v1/games/gone/stream"), "not_found")
        with Stream(api, table.id, after=0) as stream:
            table.roll()
            stream.until(table.game["version"])
            assert "\nludo_streams 1.0\n" in api.get("/metrics").text


def test_faults_are_not_in_the_metrics():
    with steered() as api:
        ok(api.add_faults("getRulesets", "unavailable", "lose_reply"))
        refused(api.get("/v1/rulesets"), "unavailable")
        with pytest.raises(httpx.RemoteProtocolError):
            api.get("/v1/rulesets")
        assert "/v1/rulesets" not in api.get("/metrics").text
        ok(api.get("/v1/rulesets"))
        assert "/v1/rulesets" in api.get("/metrics").text


def test_calls_that_race_each_meet_a_fault_of_their_own(service):
    ok(service.add_faults("listLobby", *["unavailable", "rate_limited"] * 5))
    statuses = race(15, lambda _: service.get("/v1/lobby").status_code)
    assert sorted(statuses) == [200] * 5 + [429] * 5 + [503] * 5


def test_a_repeat_adds_nothing(service):
    for _ in range(2):
        reply = service.add_faults("getApp", "unavailable", key="once")
        service.advance(2 * 24 * 60 * 60)
    assert (ok(reply)["faults"], reply.headers["Idempotent-Replayed"]) == (["unavailable"], "true")
    refused(service.get("/v1/app", service.key), "unavailable")


def test_bad_faults_are_named():
    def flaw(*request):
        [error] = refused(api.add_faults(*request), "invalid_request")["errors"]
        return f"{error['pointer']} {error['detail']}"

    with steered() as api:
        assert re.match("#/operation .* Did you mean findTable", flaw("find_table", "slow"))
        assert flaw("roll", "slow", "drop").startswith("#/faults/1 Only a stream can drop")
        assert re.match("#/faults/0 .*lose_reply.*drop", flaw("roll", "fire"))
        assert pending(api, "roll") == []
        ok(api.add_faults("roll", *["slow"] * MAX_PENDING_FAULTS))
        assert "1001 faults pending" in flaw("roll", "slow")
