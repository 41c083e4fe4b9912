"""Seats that are kept for their people, and the deadline for a start."""

import pytest

from tests.support.client import kinds, new_app, ok, refused, story, types
from tests.support.games import ms
from tests.support.records import BOT, INVITED, OPEN
from tests.support.verifying import verify


def with_deadline(api, seats, then, test=(), **body):
    test = {"seed": "late", "manual_clock": True, **dict(test)}
    return api.create(seats=seats, start_by={"seconds": 60, "then": then}, test=test, **body)


def test_the_game_waits_for_each_invited_person_however_they_join(api, key):
    players = [api.sign_in(key, external_id=name) for name in ("a", "b")] + [api.sign_in(key)]
    named = [{"external_id": "a"}, {"external_id": "b"}, {"player_id": players[2]["id"]}, {}]
    table = api.create(key, seats=[seat | INVITED for seat in named])
    assert "join_code" not in table.created
    refused(table.send("join", api.sign_in(key)["token"]), "forbidden")
    refused(table.send("join", key, external_id="stranger"), "game_full")
    ways = [
        (players[0]["token"], {}),
        (key, {"player_id": players[1]["id"]}),
        (players[2]["token"], {}),
        (table.tokens["blue"], {"name": "Ravi"}),
    ]
    for color, (token, body) in zip(("red", "green", "yellow", "blue"), ways, strict=True):
        assert (table.game["status"], table.seat(color)["status"]) == ("waiting", "invited")
        reply = ok(table.send("join", token, **body))
        assert (reply["color"], story(reply["events"])[0]) == (color, f"seat_joined {color}")
        assert table.fetch(reply["seat_token"])["my_colors"] == [color]
    assert (table.game["status"], table.seat("blue")["name"]) == ("active", "Ravi")
    assert table.act("join", table.tokens["blue"]) == []


def test_the_key_seats_anyone_by_the_games_id(api, key):
    table = api.create(key, seats=[INVITED, OPEN, OPEN])
    first, again = (ok(table.send("join", key, key="k", external_id="81")) for _ in range(2))
    assert (first["color"], again["seat_token"]) == ("green", first["seat_token"])
    refused(table.send("join", key, color="green"), "color_taken")
    assert ok(table.send("join", key, color="red"))["color"] == "red"
    assert ok(table.send("join", key))["game"]["status"] == "active"


def test_a_player_who_invites_others_takes_the_first_seat_that_is_not_kept(api):
    table = api.create(api.sign_in(name="Asha")["token"], seats=[INVITED, {}])
    assert (table.game["my_colors"], table.seat("yellow")["name"]) == (["yellow"], "Asha")


def test_only_a_person_can_be_invited(api):
    refused(api.post("/v1/games", {"seats": [{}, BOT | INVITED]}), "invalid_request")
    assert api.create(seats=[{}, BOT | {"invited": False}]).game["status"] == "active"


@pytest.mark.parametrize(
    ("seats", "then", "told", "winners"),
    [
        ([{}, INVITED], None, ["game_aborted"], []),
        ([{}, INVITED], "bots", ["seat_joined yellow", "game_started", "turn_started red"], []),
        ([INVITED, BOT], "bots", ["game_aborted"], []),
        ([INVITED, INVITED], "forfeit", ["game_aborted"], []),
        (
            [INVITED, {}],
            "forfeit",
            ["seat_resigned red", "game_started", "game_finished"],
            ["yellow"],
        ),
        ([{}, OPEN], "forfeit", ["seat_resigned yellow", "game_started", "game_finished"], ["red"]),
        (
            [INVITED, {}, {}],
            "forfeit",
            ["seat_resigned red", "game_started", "turn_started green"],
            [],
        ),
    ],
)
def test_what_happens_at_the_deadline(api, seats, then, told, winners):
    table = with_deadline(api, seats, then)
    assert ms(table.game["start_deadline"]) - ms(table.game["created_at"]) == 60_000
    assert table.advance(59.999) == []
    assert (story(table.advance(0.001)), table.game["winners"]) == (told, winners)
    assert "start_deadline" not in table.game
    assert verify(table.record())[0] == 0
    assert api.get(f"{table.path}/board.svg").is_success
    assert table.fetch(version=2)["version"] == 2


@pytest.mark.parametrize(
    ("seats", "status", "winners"),
    [
        ([{}, INVITED, {}, {}], "finished", ["red", "yellow"]),
        ([INVITED, INVITED, {}, INVITED], "finished", ["yellow"]),
        ([{}, {}, INVITED, INVITED], "aborted", []),
    ],
)
def test_the_team_that_lacks_more_players_forfeits(api, seats, status, winners):
    table = with_deadline(api, seats, "forfeit", rules={"teams": True})
    table.advance(60)
    assert (table.game["status"], table.game["winners"]) == (status, winners)
    assert verify(table.record())[0] == 0


def test_a_latecomer_is_refused_even_if_the_timer_is_late(stopped):
    table = stopped.create(seats=[{}, {}, INVITED], start_by={"seconds": 60, "then": "forfeit"})
    stopped.skip(60)
    refused(table.send("join", table.tokens["yellow"]), "game_not_waiting")
    refused(table.send("rematch", table.tokens["yellow"]), "game_not_over")
    assert [seat["status"] for seat in table.fetch()["seats"]] == ["playing", "playing", "resigned"]


def test_a_table_outlasts_a_far_deadline(stopped):
    week = 7 * 86_400
    table = stopped.create(seats=[{}, INVITED], start_by={"seconds": week, "then": "forfeit"})
    stopped.wait(week)
    assert table.fetch()["winners"] == ["red"]


def test_a_forfeit_counts_and_the_feed_names_who_was_absent(stopped):
    key = new_app(stopped.redis.url)[1]
    seats = [{"external_id": "here"}, INVITED | {"external_id": "away"}]
    stopped.create(key, seats=seats, start_by={"seconds": 60, "then": "forfeit"})
    stopped.wait(60)
    [item] = ok(stopped.get("/v1/events", key, event_types="seat_resigned"))["items"]
    assert item["external_id"] == "away"
    assert stopped.sign_in(key, external_id="here")["games_won"] == 1


def test_the_deadline_waits_for_the_dice_of_a_roll_off(api):
    test = {"seed": None, "dice": [4, 4, 5]}
    table = with_deadline(api, [{}, OPEN], "bots", test, rules={"opening": "roll_off"})
    assert (table.advance(600), kinds(table.game)) == ([], ["human", "open"])
    assert types(table.act("test/dice", table.host, dice=[1])).count("rolled_for_start") == 4


def test_a_rematch_has_no_deadline(api):
    table = with_deadline(api, [{}, INVITED], "abort")
    table.advance(60)
    assert "start_by" not in table.rematch(table.tokens["red"]).game


def test_only_the_host_is_shown_the_code_of_a_table_that_is_by_invitation(api):
    table = api.create(seats=[INVITED] * 3)
    for color in ("green", "yellow"):
        table.act("join", table.tokens[color])
    table.act("leave", table.tokens["red"])
    assert "join_code" not in table.fetch(table.tokens["green"])
    assert "join_code" in table.fetch(table.host)
    assert table.act("start", table.tokens["green"], open_seats="drop")
