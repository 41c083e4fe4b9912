"""Bodies as game engines and generated clients write them."""

import json
from uuid import uuid4

import pytest

from tests.support.client import ok, refused
from tests.support.games import duel
from tests.support.records import OPEN
from tests.support.verifying import verify

CREATE = {
    "rules": {"pieces": 2, "entry_rolls": [1, 6]},
    "seats": [{}, {}],
    "clock": {"seconds": 30},
    "metadata": {},
    "test": {"dice": [6, 3], "position": {"Red": [3, -1]}},
}


def with_floats(value):
    return json.loads(json.dumps(value), parse_int=float)


def as_php(value):
    return json.loads(json.dumps(value), object_hook=lambda pairs: pairs or [])


@pytest.mark.parametrize("spell", [with_floats, as_php])
def test_a_body_in_another_spelling_is_the_same_request(api, spell):
    key = str(uuid4())
    assert json.dumps(spell(CREATE)) != json.dumps(CREATE)
    first, repeat = (api.post("/v1/games", body, key=key) for body in (spell(CREATE), CREATE))
    assert repeat.headers["Idempotent-Replayed"] == "true"
    clean = ok(api.post("/v1/games", CREATE), 201)["game"]
    for name in ("rules", "seats", "clock"):
        assert json.dumps(ok(first, 201)["game"][name]) == json.dumps(clean[name])


def test_an_engine_of_floats_plays_and_reads(api):
    table = duel(api)
    table.roll(expected_version=3.0)
    assert json.dumps(table.move(0.0)[0]["piece"]) == "0"
    assert ok(api.get(f"{table.path}/events", after="3.0", limit="1.0"))["events"][0]["seq"] == 4
    assert ok(api.get("/v1/boards/6.0"))["arm_length"] == 6
    refused(api.get(f"{table.path}/events", after="3.5"), "invalid_request")


def test_a_record_that_such_an_engine_has_saved_imports_and_verifies(api):
    table = duel(api)
    for _ in range(6):
        table.step()
    table.act("abort", table.host)
    saved = with_floats(table.record())
    assert json.dumps(api.import_(saved).position) == json.dumps(table.position)
    assert verify(saved) == verify(table.record())


@pytest.mark.parametrize("spell", [with_floats, as_php])
def test_a_queue_is_shown_in_the_usual_spelling(api, key, spell):
    queues = {"q": {"seat_count": 2, "rules": {}, "metadata": {}, "pools": []}}
    shown = ok(api.patch("/v1/app", spell({"queues": queues}), key))["queues"]
    assert json.dumps(shown) == json.dumps(queues)
    assert ok(api.patch("/v1/app", {"queues": []}, key))["queues"] == {}


@pytest.mark.parametrize("nothing", ["null", " null\n", "[]"])
def test_null_or_an_empty_list_is_no_body(api, nothing):
    table = duel(api)
    first, repeat = (
        api.post(f"{table.path}/roll", None, table.tokens["red"], "once", content=body)
        for body in (nothing, "")
    )
    assert ok(first)["events"] == ok(repeat)["events"]
    assert len(ok(api.post("/v1/games", content=nothing), 201)["game"]["seats"]) == 4
    moved = api.post(f"{table.path}/move", None, table.tokens["red"], content=nothing)
    assert refused(moved, "invalid_request")["errors"][0]["pointer"] == "#/piece"


def test_an_empty_name_leaves_a_players_name_as_it_is(parlour):
    api, key = parlour.api, parlour.key
    parlour.set(players_may=["create", "matchmake"])
    parlour.players("Asha")
    asha = api.sign_in(key, external_id="ext-Asha", name="", app_id="")
    assert asha["name"] == "Asha"
    for game in (
        api.create(asha["token"], seats=[{"name": ""}, OPEN]).game,
        api.create(key, seats=[{"external_id": "ext-Asha", "name": ""}, OPEN]).game,
        api.create(key, seats=[OPEN, OPEN]).join(token=asha["token"], name="")["game"],
        api.seek(asha["token"], name="").game,
    ):
        assert game["seats"][0]["name"] == "Asha"
