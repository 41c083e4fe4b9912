"""How a game ended and who brought that about, in the game and in the feed."""

from functools import partial

import pytest

from tests.support.contract import check_value
from tests.support.games import ms
from tests.support.records import BOT, INVITED, OPEN, spoiled
from tests.support.verifying import verify

NEARLY_HOME = {"red": [55, 56, 56, 56]}


@pytest.mark.parametrize(
    ("body", "steps", "reason", "by"),
    [
        ({}, ["roll", "move"], "home", None),
        ({}, ["resign"], "resignation", "seat"),
        ({}, ["resign as host"], "resignation", "host"),
        ({}, ["resign as app"], "resignation", "app"),
        ({}, ["abort as host"], "aborted", "host"),
        ({}, ["abort as app"], "aborted", "app"),
        ({"clock": {"seconds": 5, "max_timeouts": 1}}, ["wait"], "timeout", "clock"),
        ({"clock": {"seconds": 5, "no_show": "abort"}}, ["wait"], "no_show", "clock"),
        ({"seats": [{}, INVITED], "start_by": {"seconds": 5}}, ["wait"], "no_show", "clock"),
        ({"seats": [{}, OPEN], "start_by": {"seconds": 5}}, ["wait"], "aborted", "clock"),
        (
            {"seats": [{}, OPEN], "start_by": {"seconds": 5, "then": "forfeit"}},
            ["wait"],
            "no_show",
            "clock",
        ),
    ],
)
def test_a_game_says_how_it_ended(api, key, body, steps, reason, by):
    test = {"dice": [1], "position": NEARLY_HOME, "manual_clock": True}
    table = api.create(key, **{"seats": 2} | body, test=test)
    assert not {"end_reason", "finished_at"} & table.game.keys()
    table.advance(1)
    do = {
        "roll": table.roll,
        "move": partial(table.move, 0),
        "resign": partial(table.act, "resign"),
        "resign as host": partial(table.act, "resign", table.host, color="red"),
        "resign as app": partial(table.act, "resign", key, color="red"),
        "abort as host": partial(table.act, "abort", table.host),
        "abort as app": partial(table.act, "abort", key),
        "wait": partial(table.advance, 4),
    }
    *_, events = (do[step]() for step in steps)
    assert [event["by"] for event in events if "by" in event] == ([by] if by else [])
    assert (table.game["end_reason"], table.game["finished_at"]) == (reason, events[-1]["at"])
    starts = [event["at"] for event in table.events() if event["type"] == "game_started"]
    assert table.game.get("started_at") == next(iter(starts), None)
    assert verify(table.record())[0] == 0
    assert api.import_(table.record()).game["end_reason"] == reason


def test_a_record_may_lack_who_and_why_but_not_lie_about_them(api):
    table = api.create(seats=2)
    table.act("resign")
    older, _ = spoiled(
        spoiled(table.record(), "seat_resigned", by=None)[0], "game_finished", end_reason=None
    )
    assert api.import_(older).game["end_reason"] == "resignation"
    assert verify(spoiled(table.record(), "seat_resigned", by="clock")[0])[0] == 1
    assert verify(spoiled(table.record(), "game_finished", end_reason="home")[0])[0] == 1


def test_the_feed_tells_a_scripted_win_from_a_real_one(parlour):
    api, (asha, ben) = parlour.api, parlour.players("Asha", "Ben")
    parlour.set(players_may=["create", "test"])
    by_app = api.create(parlour.key, seats=2)
    by_app.act("abort", parlour.key)
    tables = [
        by_app,
        by_app.rematch(by_app.tokens["red"]),
        parlour.match(asha, ben),
        api.create(asha["token"], test={}),
    ]
    api.delete(tables[-1].path, parlour.key)
    assert {(item["game_id"], item["created_by"], item["is_test"]) for item in parlour.feed()} == {
        (table.id, *facts)
        for table, facts in zip(
            tables,
            [("app", False), ("player", False), ("matchmaking", False), ("player", True)],
            strict=True,
        )
    }


def test_a_result_in_the_feed_stands_alone(parlour):
    asha, ben = parlour.players("Asha", "Ben")
    parlour.beat(asha, ben)
    [item] = parlour.feed("game_finished")
    check_value({"type": item["type"], "timestamp": item["at"], "data": item}, "WebhookMessage")
    assert (item["end_reason"], item["ladder"]) == ("resignation", "s1")
    assert [tuple(seat.values()) for seat in item["results"]] == [
        ("red", "human", asha["id"], "ext-Asha", True, 1, False, "won"),
        ("yellow", "human", ben["id"], "ext-Ben", False, 2, True, "lost"),
    ]


def test_an_abandoned_game_asks_for_one_notification(parlour):
    clock = {"seconds": 10, "max_timeouts": 1, "then": "bot"}
    seats = [{"external_id": "81"}, BOT]
    table = parlour.api.create(
        parlour.key, seats=seats, clock=clock, test={"seed": "s", "manual_clock": True}
    )
    table.advance(3600)
    first, *rest = parlour.feed("turn_started")
    assert (first["kind"], ms(first["deadline"]) - ms(first["at"])) == ("human", 10_000)
    assert len(rest) > 40
    assert {(item["kind"], "deadline" in item) for item in rest} == {("bot", False)}


def test_turns_before_a_takeover_in_the_same_request_are_a_persons(parlour):
    clock = {"seconds": 10, "max_timeouts": 2, "then": "bot"}
    table = parlour.api.create(
        parlour.key, seats=2, clock=clock, test={"dice": [1] * 9, "manual_clock": True}
    )
    table.advance(35)
    assert [item["kind"] for item in parlour.feed("turn_started")] == ["human"] * 4


def test_with_auto_roll_only_a_turn_that_needs_a_move_has_a_deadline(parlour):
    parlour.api.create(
        parlour.key, seats=2, auto_roll=True, clock={"seconds": 9}, test={"dice": [1, 1, 6]}
    )
    assert ["deadline" in item for item in parlour.feed("turn_started")] == [False, False, True]
