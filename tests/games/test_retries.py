from collections import Counter
from uuid import uuid4

import pytest

from tests.support.client import ok, refused, types
from tests.support.racing import race


def test_a_repeat_gets_the_same_events_and_the_game_as_it_stands(api):
    table = api.create(test={"dice": [1, 2]})
    red = table.tokens["red"]
    first = table.send("roll", red, key="k", expected_version=3)
    table.roll()
    again = table.send("roll", red, key='"k"', expected_version=3, salt=None)
    assert "Idempotent-Replayed" not in first.headers
    assert again.headers["Idempotent-Replayed"] == "true"
    assert again.json()["events"] == first.json()["events"]
    assert again.json()["game"]["version"] == 9


def test_a_repeated_create_gets_the_same_game_and_working_tokens(api):
    key = str(uuid4())
    first = api.post("/v1/games", {"auto_move": True, "metadata": {"a": "b"}}, key=key)
    again = api.post("/v1/games", {"metadata": {"a": "b"}, "auto_move": True}, key=key.upper())
    created = ok(again, 201)
    assert created == first.json()
    assert again.headers["Location"] == first.headers["Location"]
    assert ok(api.post(f"{again.headers['Location']}/roll", token=created["seat_tokens"]["red"]))


def test_a_key_with_another_body_is_refused(api):
    table = api.create(test={"dice": [6]})
    table.roll(key="k")
    refused(table.send("roll", key="k", salt="x"), "idempotency_key_reused")
    key = str(uuid4())
    api.post("/v1/games", {}, key=key)
    refused(api.post("/v1/games", {"auto_move": True}, key=key), "idempotency_key_reused")


def test_a_key_is_scoped_to_its_credential_and_path(api):
    table = api.create(test={"dice": [1, 6]})
    events = table.roll(key="k") + table.roll(key="k") + table.move(0, key="k")
    assert [event["seq"] for event in events] == [4, 5, 6, 7, 8]


def test_a_refusal_is_not_remembered(api):
    table = api.create(test={"dice": [1, 1]})
    refused(table.send("roll", table.tokens["green"], key="k"), "not_your_turn")
    table.roll()
    assert table.roll(key="k")[0]["color"] == "green"


def test_a_repeat_of_a_write_with_no_event_has_no_second_effect(api):
    table = api.create(test={"dice": []})
    for _ in range(2):
        assert table.act("test/dice", table.host, key="k", dice=[1]) == []
    table.roll()
    refused(table.send("roll"), "dice_exhausted")


@pytest.mark.parametrize("key", ["", '""', "k" * 256, "tab\there"])
def test_a_bad_key_is_refused(api, key):
    assert refused(api.create().send("roll", key=key), "invalid_request")["errors"]


@pytest.mark.parametrize("key", ["order-1", "00000000-0000-0000-0000-000000000000"])
def test_with_no_credential_a_key_must_be_a_random_uuid(api, key):
    assert "UUID" in refused(api.post("/v1/games", key=key), "invalid_request")["detail"]


def test_sixteen_racing_copies_with_one_key_have_one_effect(two_services):
    # The host plays for whoever is next, so nothing but the key stops a second roll.
    table = two_services[0].create(test={"dice": [1] * 16})
    replies = race(
        16, lambda n: two_services[n % 2].post(f"{table.path}/roll", {}, table.host, "k")
    )
    assert all(ok(reply)["events"] == replies[0].json()["events"] for reply in replies)
    assert sum("Idempotent-Replayed" not in reply.headers for reply in replies) == 1
    assert types(table.events()).count("rolled") == 1


def test_sixteen_racing_copies_with_one_expected_version_have_one_effect(two_services):
    table = two_services[0].create(test={"dice": [1] * 16})
    body = {"expected_version": 3}
    replies = race(16, lambda n: two_services[n % 2].post(f"{table.path}/roll", body, table.host))
    assert Counter(r.json().get("code") for r in replies) == {None: 1, "version_conflict": 15}
    assert types(table.events()).count("rolled") == 1


def test_sixteen_racing_creates_with_one_key_make_one_game(two_services):
    key = str(uuid4())
    replies = race(16, lambda n: two_services[n % 2].post("/v1/games", key=key))
    assert all(ok(reply, 201) == replies[0].json() for reply in replies)


def test_sixteen_different_requests_all_land(two_services):
    table = two_services[0].create(test={"dice": [1] * 16})
    replies = race(16, lambda n: two_services[n % 2].post(f"{table.path}/roll", {}, table.host))
    told = sorted((e for reply in replies for e in ok(reply)["events"]), key=lambda e: e["seq"])
    assert told == table.events()[3:]
    assert types(told).count("rolled") == 16


def test_a_body_that_many_send_is_still_each_callers_own(api):
    """The service parses such a body once."""
    for table in [api.create(test={"dice": [6]}) for _ in range(2)]:
        token = table.tokens["red"]
        events = table.roll(token, key="k", expected_version=3)
        assert table.roll(token, key="k", expected_version=3) == events
        refused(table.send("roll", token, key="k", expected_version=4), "idempotency_key_reused")
        refused(table.send("move", token, expected_version=3), "invalid_request")
