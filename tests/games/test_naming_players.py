"""An app key names a person by either of their ids."""

import pytest

from tests.support.client import ok, refused
from tests.support.records import OPEN


def test_player_id_works_wherever_external_id_does(api, key):
    guest, member = api.sign_in(key), api.sign_in(key, external_id="81")
    table = api.create(key, seats=[{"player_id": guest["id"]}, OPEN])
    table.join(token=key, player_id=member["id"])
    assert table.fetch(member["token"])["my_colors"] == ["yellow"]
    refused(table.send("roll", key, player_id=member["id"]), "not_your_turn")
    assert table.roll(key, player_id=guest["id"])
    sought = api.seek(key, player_id=guest["id"])
    assert api.ids("/v1/games", key, player_id=guest["id"]) == [table.id, sought.id]
    assert api.ids("/v1/games", key, player_id="player_unknown") == []


def test_a_seat_made_before_its_player_is_found_by_their_id(api, key):
    table = api.create(key, seats=[{"external_id": "81"}, {}])
    assert table.roll(key, player_id=api.sign_in(key, external_id="81")["id"])


@pytest.mark.parametrize("field", ["external_id", "player_id"])
def test_someone_with_no_seat_is_not_seated(api, key, field):
    problem = refused(api.create(key).send("roll", key, **{field: "nobody"}), "invalid_request")
    assert (problem["reason"], problem["errors"][0]["pointer"]) == ("not_seated", f"#/{field}")


def test_nobody_seats_or_lists_a_player_who_is_not_theirs(api, key, other_key):
    own, foreign = api.sign_in(key, external_id="81"), api.sign_in(other_key)
    api.create(foreign["token"])
    seats = {"seats": [{}, {"player_id": foreign["id"]}]}
    refused(api.post("/v1/games", seats, key), "invalid_request")
    refused(api.post("/v1/games", seats, own["token"]), "forbidden")
    refused(api.post("/v1/games", seats), "unauthorized")
    refused(api.match(own["token"], player_id=foreign["id"]), "forbidden")
    refused(api.get("/v1/games", own["token"], player_id=foreign["id"]), "forbidden")
    assert ok(api.get("/v1/games", key, player_id=foreign["id"]))["items"] == []


def test_one_player_cannot_be_given_two_seats_by_two_ids(api, key):
    seats = [{"player_id": api.sign_in(key, external_id="81")["id"]}, {"external_id": "81"}]
    refused(api.post("/v1/games", {"seats": seats}, key), "invalid_request")
