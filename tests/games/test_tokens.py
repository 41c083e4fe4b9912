import pytest

from tests.support.client import ok, refused

PRIVATE = {"seats": [{"external_id": "81"}, {"external_id": "82"}], "metadata": {"channel": "42"}}


def test_each_audience_sees_only_what_is_for_it(api):
    table = api.create(**PRIVATE)

    def extras(game):
        return game.get("metadata"), game["seats"][0].get("external_id"), game.get("my_colors")

    assert extras(table.game) == extras(table.fetch(table.host)) == ({"channel": "42"}, "81", None)
    assert extras(table.fetch(table.tokens["yellow"])) == (None, None, ["yellow"])
    assert extras(table.fetch()) == (None, None, None)
    assert ok(api.get(f"{table.path}/events", table.host)) == ok(api.get(f"{table.path}/events"))


@pytest.mark.parametrize("header", ["Basic eDp5", "Bearer", "Bearer a b", "seat_x"])
def test_a_credential_in_another_form_is_told_the_right_one(api, header):
    response = api.get(api.create().path, headers={"Authorization": header})
    assert "Bearer <token>" in refused(response, "unauthorized")["detail"]


def test_a_seat_token_acts_only_for_its_seat(api):
    table = api.create(**PRIVATE)
    yellow = table.tokens["yellow"]
    refused(table.send("roll", yellow, color="red"), "forbidden")
    refused(table.send("resign", yellow, color="red"), "forbidden")
    known, unknown = (table.send("roll", yellow, external_id=guess) for guess in ("81", "7"))
    assert refused(known, "invalid_request") == unknown.json()
    assert table.roll(table.tokens["red"], color=" RED ", external_id="81")


def test_the_host_of_a_test_game_plays_for_anyone(api):
    table = api.create(**PRIVATE, test={"dice": [1, 1]})
    assert table.roll(table.host)[0]["color"] == "red"
    refused(table.send("roll", table.host, color="red"), "not_your_turn")
    refused(table.send("roll", table.host, color="blue"), "invalid_request")
    refused(table.send("roll", table.host, color="red", external_id="82"), "invalid_request")
    assert table.roll(table.host, external_id="82")[0]["color"] == "yellow"
    refused(table.send("resign", table.host), "invalid_request")
    assert table.act("resign", table.host, color="red")[-1]["winners"] == ["yellow"]


@pytest.mark.parametrize(
    ("method", "route", "body", "allowed"),
    [
        ("POST", "/roll", {}, "seat"),
        ("POST", "/move", {"piece": 0}, "seat"),
        ("POST", "/resign", {}, "seat"),
        ("POST", "/abort", {}, "host"),
        ("DELETE", "", None, "host"),
        ("POST", "/test/dice", {"dice": [6]}, "nobody"),
    ],
)
def test_the_wrong_token_is_refused_and_changes_nothing(api, method, route, body, allowed):
    table, other = api.create(), api.create()
    before = api.get(table.path).headers["ETag"]
    for token in (None, "seat_guess", other.host, other.tokens["red"]):
        refused(api.request(method, table.path + route, token, json=body), "unauthorized")
    for kind, token in (("host", table.host), ("seat", table.tokens["red"])):
        if kind != allowed:
            refused(api.request(method, table.path + route, token, json=body), "forbidden")
    assert api.get(table.path).headers["ETag"] == before


def test_a_games_token_is_told_where_it_belongs(api):
    table = api.create()
    for token in (table.host, table.tokens["red"]):
        assert "its own game" in refused(api.post("/v1/games", {}, token), "unauthorized")["detail"]


def test_a_401_has_the_challenge_of_rfc_6750(api):
    path = f"{api.create().path}/roll"
    challenges = [api.post(path, token=t).headers["WWW-Authenticate"] for t in (None, "seat_guess")]
    assert challenges == ['Bearer realm="ludo"', 'Bearer realm="ludo", error="invalid_token"']
