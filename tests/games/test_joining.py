from uuid import uuid4

import pytest

from tests.support.client import ok, refused, story, types
from tests.support.records import BOT, OPEN


def kinds(game):
    return {seat["color"]: seat["kind"] for seat in game["seats"]}


def test_a_game_waits_until_its_last_open_seat_is_taken(api):
    table = api.create(seats=[{}, OPEN, BOT, OPEN])
    assert (table.game["status"], list(table.tokens)) == ("waiting", ["red"])
    assert "turn" not in table.game
    refused(table.send("roll"), "game_not_active")
    first = table.join(name="Ravi")
    assert (story(first["events"]), first["game"]["status"]) == (["seat_joined green"], "waiting")
    assert (table.seat("green")["name"], table.game["my_colors"]) == ("Ravi", ["green"])
    assert story(table.join()["events"]) == ["seat_joined blue", "game_started", "turn_started red"]
    assert "join_code" not in table.fetch(table.host)
    refused(table.send("roll", table.tokens["blue"]), "not_your_turn")


def test_the_code_is_shown_to_host_and_seats_alone(api):
    table = api.create(seats=[{}, OPEN, OPEN])
    code = table.created["join_code"]
    table.join()
    for token in (table.host, *table.tokens.values()):
        assert table.fetch(token)["join_code"] == code
    for path in ("", "/events", "/record"):
        assert code not in api.get(table.path + path).text
    assert "join_code" not in api.create(seats=[{}, BOT]).created


def test_codes_are_short_and_have_no_look_alikes(api):
    codes = {api.create(seats=[{}, OPEN]).created["join_code"] for _ in range(20)}
    assert (len(codes), {len(code) for code in codes}) == (20, {8})
    assert set("".join(codes)).isdisjoint("0OQ1IL2Z5S8B")


@pytest.mark.parametrize("gap", ["", " ", "-", " - ", "\N{EN DASH}", "\N{NO-BREAK SPACE}"])
def test_a_code_may_be_typed_sloppily(api, gap):
    table = api.create(seats=[{}, OPEN])
    code = table.created["join_code"]
    assert ok(api.join(f" {code[:4].lower()}{gap}{code[4:]}\n"))["game"]["id"] == table.id


@pytest.mark.parametrize("code", ["AAAAAAAA", "short", "", "{1}:*", "ßßßß"])
def test_an_unknown_code_is_not_found(api, code):
    refused(api.join(code), "not_found")


def test_a_newcomer_may_choose_among_the_open_colours(api):
    table = api.create(seats=[{}, OPEN, OPEN])
    code = table.created["join_code"]
    assert refused(api.join(code, color="red"), "color_taken")["version"] == 1
    assert (
        refused(api.join(code, color="blue"), "invalid_request")["errors"][0]["pointer"]
        == "#/color"
    )
    refused(api.join(code, expected_version=2), "version_conflict")
    assert table.join(color=" Yellow", expected_version=1)["color"] == "yellow"
    refused(api.join(code, color="yellow"), "color_taken")
    table.join()
    refused(api.join(code), "game_full")


def test_a_game_that_is_gone_cannot_be_joined(api):
    table = api.create(seats=[{}, OPEN])
    table.act("abort", table.host)
    refused(api.join(table.created["join_code"]), "game_not_waiting")
    api.request("DELETE", table.path, table.host)
    refused(api.join(table.created["join_code"]), "not_found")


def test_a_join_that_leaves_the_roll_off_short_of_dice_changes_nothing(api):
    table = api.create(rules={"opening": "roll_off"}, seats=[{}, OPEN], test={"dice": [2]})
    refused(api.join(table.created["join_code"]), "dice_exhausted")
    assert table.fetch()["version"] == 1
    table.act("test/dice", table.host, dice=[5])
    assert table.join()["game"]["turn"]["color"] == "yellow"


def test_a_repeated_create_gets_the_same_code_and_tokens_whoever_sits_there_now(api):
    key, body = str(uuid4()), {"seats": [{}, OPEN, OPEN]}
    first = ok(api.post("/v1/games", body, key=key), 201)
    api.post(f"/v1/games/{first['game']['id']}/resign", token=first["seat_tokens"]["red"])
    for _ in range(3):
        ok(api.join(first["join_code"]))
    again = ok(api.post("/v1/games", body, key=key), 201)
    assert again["game"]["status"] == "active"
    assert again | {"game": None} == first | {"game": None}


def test_a_repeated_join_gets_the_same_seat_even_after_the_start(api):
    table, key = api.create(seats=[OPEN, OPEN]), str(uuid4())
    code = table.created["join_code"]
    first = table.join(key=key)
    table.join()
    response = api.join(code, key=key)
    again = ok(response)
    assert response.headers["Idempotent-Replayed"] == "true"
    assert again | {"game": None} == first | {"game": None}
    assert again["game"] == table.fetch(first["seat_token"])
    refused(api.join(code, key=key, name="Another"), "idempotency_key_reused")
    refused(api.join(code, key="guessable"), "invalid_request")


def test_leaving_frees_the_seat_and_ends_its_token(api):
    table = api.create(seats=[{"name": "Zoë", "external_id": "81"}, OPEN])
    gone = table.tokens["red"]
    left = table.act("resign", gone, key="leave")
    assert story(left) == ["seat_left red"]
    seat = table.fetch(table.host)["seats"][0]
    assert (seat["kind"], seat.get("name"), seat.get("external_id")) == ("open", None, None)
    assert table.join(name="Ravi")["color"] == "red"
    refused(table.send("resign", gone), "unauthorized")
    assert table.act("resign", gone, key="leave") == left
    assert (table.seat("red")["name"], table.game.get("my_colors")) == ("Ravi", None)


def test_a_repeated_join_does_not_win_back_a_seat_that_was_left(api):
    table, key = api.create(seats=[{}, OPEN, OPEN]), str(uuid4())
    first = table.join(key=key)
    table.act("resign", first["seat_token"])
    table.join(name="Ravi")
    again = table.join(key=key)
    assert (again["game"]["version"], again["game"].get("my_colors")) == (4, None)
    refused(table.send("resign", again["seat_token"]), "unauthorized")


def test_the_host_may_start_without_the_open_seats(api):
    table = api.create(seats=[OPEN, {}, OPEN, {}])
    refused(table.send("start", table.tokens["green"], open_seats="drop"), "forbidden")
    refused(table.send("start", table.host, open_seats="later"), "invalid_request")
    events = table.act("start", table.host, open_seats="drop", key="go")
    assert story(events) == ["game_started", "turn_started green"]
    assert kinds(table.game) == {"green": "human", "blue": "human"}
    assert table.act("start", table.host, open_seats="drop", key="go") == events
    refused(table.send("start", table.host, open_seats="bots"), "game_not_waiting")
    refused(api.join(table.created["join_code"]), "game_full")
    table.act("resign", table.tokens["green"])
    assert (table.game["winners"], table.seat("green")["place"]) == (["blue"], 2)


@pytest.mark.parametrize(("people", "rules"), [(0, {}), (1, {}), (3, {"teams": True})])
def test_too_few_people_can_start_only_with_bots(api, people, rules):
    table = api.create(rules=rules, seats=[{}] * people + [OPEN] * (4 - people))
    refused(table.send("start", table.host, open_seats="drop"), "too_few_seats")
    events = table.act("start", table.host, open_seats="bots")
    assert types(events)[: 5 - people] == ["seat_joined"] * (4 - people) + ["game_started"]
    levels = [seat.get("level") for seat in table.game["seats"]]
    assert levels == [None] * people + ["medium"] * (4 - people)
    api.request("DELETE", table.path, table.host)


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"seats": [{}, OPEN | {"name": "Zoë"}]}, "#/seats/1/name"),
        ({"seats": [{}, {"level": "easy"}]}, "#/seats/1/level"),
        ({"seats": [{}, BOT | {"level": "genius"}]}, "#/seats/1/level"),
        ({"listed": True, "test": {}}, "#/listed"),
        ({"bot_delay_ms": 10_001}, "#/bot_delay_ms"),
        ({"clock": {}}, "#/clock/seconds"),
        ({"clock": {"seconds": 0}}, "#/clock/seconds"),
        ({"clock": {"seconds": 1_209_601}}, "#/clock/seconds"),
        ({"clock": {"seconds": 5, "max_timeouts": 0}}, "#/clock/max_timeouts"),
        ({"clock": {"seconds": 5, "then": "sulk"}}, "#/clock/then"),
        ({"clock": {"seconds": 5, "minutes": 1}}, "#/clock/minutes"),
    ],
)
def test_an_impossible_table_is_refused_at_the_cause(api, body, pointer):
    [error] = refused(api.post("/v1/games", body), "invalid_request")["errors"]
    assert error["pointer"] == pointer
