import hashlib
from datetime import datetime, timedelta

import pytest

from tests.support.client import ok, refused, types
from tests.support.waiting import wait_until


def lifetime(game):
    return datetime.fromisoformat(game["expires_at"]) - datetime.fromisoformat(game["created_at"])


def test_an_empty_request_starts_four_human_seats(api):
    response = api.post("/v1/games")
    created = ok(response, 201)
    game = created["game"]
    assert response.headers["Location"] == f"/v1/games/{game['id']}"
    assert list(created["seat_tokens"]) == ["red", "green", "yellow", "blue"]
    assert len({created["host_token"], *created["seat_tokens"].values()}) == 5
    assert types(created["events"]) == ["game_created", "game_started", "turn_started"]
    assert (game["status"], game["version"], game["is_test"]) == ("active", 3, False)
    assert game["turn"] == {"color": "red", "phase": "roll", "sixes": 0, "legal_moves": []}
    assert game["seats"][0]["pieces"][0] == {"progress": -1, "zone": "yard", "x": 2, "y": 2}


def test_a_games_rules_are_valid_as_a_request(api):
    rules = api.create(rules={"preset": "beads", "arm_length": 6}).game["rules"]
    assert (rules["arm_length"], rules["safe_squares"]) == (6, False)
    assert api.create(rules=rules).game["rules"] == rules


def test_the_rulesets_explain_every_option_of_a_game(api):
    rulesets = ok(api.get("/v1/rulesets"))
    for preset in rulesets["presets"]:
        rules = api.create(rules={"preset": preset["name"]}).game["rules"]
        assert preset["rules"] == rules
        assert ["preset", *(option["name"] for option in rulesets["options"])] == list(rules)


@pytest.mark.parametrize("arm_length", [5, 6])
def test_pieces_stand_on_the_cells_that_the_board_lists(api, arm_length):
    board = ok(api.get(f"/v1/boards/{arm_length}"))
    position = {
        lane["color"]: [-1, 0, board["home"] - 1, board["home"]] for lane in board["colors"]
    }
    table = api.create(rules={"arm_length": arm_length}, test={"position": position})
    for lane in board["colors"]:
        cells = [lane["yard"][0], lane["path"][0], *lane["path"][-2:]]
        pieces = table.seat(lane["color"])["pieces"]
        assert [(p["x"], p["y"]) for p in pieces] == [(c["x"], c["y"]) for c in cells]
        assert [p["zone"] for p in pieces] == ["yard", "track", "home_path", "home"]


def test_an_etag_holds_until_any_write_and_for_one_audience(api):
    table = api.create(test={"dice": [1]})

    def status(etag, token=None):
        return api.get(table.path, token, {"If-None-Match": etag}).status_code

    etag = api.get(table.path).headers["ETag"]
    assert status(etag) == 304
    assert status(etag, table.host) == 200
    table.act("test/dice", table.host, dice=[2])  # a write with no event
    assert status(etag) == 200


def test_events_come_in_pages(api):
    table = api.create(test={"dice": [1]})
    table.roll()

    def page(**query):
        reply = ok(api.get(f"{table.path}/events", **query))
        return [event["seq"] for event in reply["events"]], reply["has_more"]

    assert page() == ([1, 2, 3, 4, 5, 6], False)
    assert page(limit=2) == ([1, 2], True)
    assert page(after=4, limit=2) == ([5, 6], False)
    assert page(after=6) == page(after=99) == ([], False)


def test_aborting_ends_the_game_and_shows_its_secret(api):
    table = api.create()
    assert "secret" not in table.game["dice"]
    assert types(table.act("abort", table.host)) == ["game_aborted"]
    dice = table.game["dice"]
    assert hashlib.sha256(bytes.fromhex(dice["secret"])).hexdigest() == dice["commitment"]
    assert (table.game["status"], table.game["winners"]) == ("aborted", [])
    assert "turn" not in table.game
    refused(table.send("abort", table.host), "game_not_active")


def test_deleting_leaves_nothing(make_api, own_redis):
    api = make_api(redis_url=own_redis.url)
    table = api.create()
    assert api.request("DELETE", table.path, table.host).status_code == 204
    refused(api.get(table.path), "not_found")
    assert own_redis.client.keys("*game*") == []


def test_a_game_lives_thirty_days_from_its_last_action_and_a_test_game_one(api):
    assert lifetime(api.create(test={}).game) == timedelta(days=1)
    table = api.create()
    assert lifetime(table.game) == timedelta(days=30)
    last = datetime.fromisoformat(table.roll()[0]["at"])
    assert datetime.fromisoformat(table.game["expires_at"]) == last + timedelta(days=30)


def test_an_expired_game_is_gone(make_api, own_redis):
    api = make_api(redis_url=own_redis.url, game_ttl_seconds=1)
    table = api.create()
    wait_until(lambda: api.get(table.path).status_code == 404)
    # Redis keeps a key through the millisecond at which it expires, and the service does not.
    wait_until(lambda: own_redis.client.keys("*game*") == [])


def test_only_an_event_puts_off_a_games_expiry(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    table = api.create(parlour.key, seats=[{"player_id": p["id"]} for p in (asha, ben)])
    first = table.game["expires_at"]
    api.wait(29 * 86_400)
    ok(table.send("join", asha["token"]))
    ok(table.send("seats/red/token", parlour.key))
    ok(api.patch(table.path, {"metadata": {"a": "b"}}, parlour.key))
    assert table.fetch()["expires_at"] == first
    table.roll(asha["token"])
    assert table.game["expires_at"] > first
