from datetime import datetime

import pytest

from tests.support.client import refused, story, types
from tests.support.records import BOT, OPEN


def timed(api, dice=(1,) * 40, seats=2, position=None, bot_delay_ms=0, **clock):
    test = {"dice": dice, "position": position, "manual_clock": True}
    return api.create(
        seats=seats, bot_delay_ms=bot_delay_ms, clock={"seconds": 30} | clock, test=test
    )


def seconds_in(table, time):
    began = datetime.fromisoformat(table.game["created_at"])
    return (datetime.fromisoformat(time) - began).total_seconds()


def remaining(table):
    return table.game["turn"].get("remaining_ms")


def test_the_clock_runs_anew_for_each_roll_and_each_move(api):
    table = timed(api, [6, 1, 1])
    for step in range(1, 5):
        assert remaining(table) == 30_000
        assert (table.advance(29), remaining(table)) == ([], 1000)
        table.step()
        assert seconds_in(table, table.game["turn"]["deadline"]) == 29 * step + 30


def test_a_timeout_comes_at_the_deadline_and_the_rest_of_the_turn_is_played(api):
    table = timed(api, [6, 2, 1])
    assert table.advance(29.999) == []
    assert story(table.advance(0.001)) == [
        *("timed_out red", "rolled red 6", "moved red", "rolled red 2", "moved red"),
        "turn_started yellow",
    ]
    assert (remaining(table), table.seat("red")["kind"]) == (30_000, "human")


def test_a_move_that_timed_out_is_chosen_as_medium_would(api):
    table = timed(api, [3], position={"red": [2, 27, -1, -1], "yellow": [4, -1, -1, -1]})
    table.roll()
    timed_out, moved = table.advance(30)
    assert timed_out["type"] == "timed_out"
    assert moved["captures"] == [{"color": "yellow", "piece": 0}]


def test_each_timeout_has_its_own_time_and_the_third_in_a_row_resigns(api):
    table = timed(api)
    events = table.advance(3600)
    times = [seconds_in(table, e["at"]) for e in events if e["type"] == "timed_out"]
    assert times == [30, 60, 90, 120, 150]
    assert story(events[-3:]) == ["timed_out red", "seat_resigned red", "game_finished"]
    assert table.game["winners"] == ["yellow"]


def test_playing_ends_a_run_of_timeouts(api):
    table = timed(api, seats=[{}, BOT], max_timeouts=2)
    table.advance(30)
    assert table.seat("red")["timeouts"] == 1
    table.roll()
    assert "timeouts" not in table.seat("red")
    assert "seat_resigned" not in types(table.advance(30))
    assert "seat_resigned" in types(table.advance(30))


def test_neither_a_refusal_nor_another_seat_nor_resume_buys_time(api):
    table = timed(api, seats=3)
    table.advance(20)
    refused(table.send("move", piece=0), "roll_expected")
    table.act("resign", table.tokens["green"])
    table.act("test/dice", table.host, dice=[1])
    assert (table.act("resume"), remaining(table)) == ([], 10_000)


def test_the_clock_starts_with_the_game(api):
    table = timed(api, seats=[{}, OPEN])
    assert table.advance(500) == []
    table.join()
    assert remaining(table) == 30_000


def test_a_bot_replaces_a_seat_until_it_resumes(api):
    table = timed(api, max_timeouts=1, then="bot")
    red = table.tokens["red"]
    assert story(table.advance(30)[:3]) == ["timed_out red", "seat_replaced red", "rolled red 1"]
    assert (table.seat("red")["kind"], table.seat("red")["level"]) == ("bot", "medium")
    assert "rolled red 1" in story(table.roll())
    refused(table.send("resume", table.tokens["yellow"], color="red"), "forbidden")
    assert story(table.act("resume", red)) == ["seat_resumed red"]
    assert set(table.seat("red")) == {"color", "kind", "status", "pieces"}
    assert story(table.roll())[-1] == "turn_started red"
    assert table.roll(red)


def test_a_seat_resumed_in_its_bots_turn_has_the_whole_clock(api):
    table = timed(api, [1, 1, 6], max_timeouts=1, then="bot", bot_delay_ms=2000)
    table.advance(30)
    table.roll()
    assert (story(table.advance(3)), remaining(table)) == (["rolled red 6"], None)
    assert "Resume" in refused(table.send("move", piece=0), "not_your_turn")["detail"]
    table.act("resume")
    assert (table.advance(29), remaining(table)) == ([], 1000)
    assert story(table.move(2)) == ["moved red"]


def test_a_seat_that_is_out_cannot_resume(api):
    table = timed(api, seats=3, max_timeouts=1)
    table.advance(30)
    refused(table.send("resume", table.tokens["red"]), "not_your_turn")
    table.advance(30)
    refused(table.send("resume", table.tokens["yellow"]), "game_not_active")


def test_the_clock_waits_while_the_dice_have_run_out(api):
    table = timed(api, [])
    assert (table.advance(500), remaining(table)) == ([], None)
    assert (table.act("test/dice", table.host, dice=[6]), remaining(table)) == ([], 30_000)
    assert story(table.advance(500)) == ["timed_out red", "rolled red 6", "moved red"]
    rest = table.act("test/dice", table.host, dice=[2])
    assert story(rest) == ["rolled red 2", "moved red", "turn_started yellow"]


def test_a_repeated_advance_passes_no_more_time(api):
    table = timed(api)
    first, again = (
        table.act("test/clock", table.host, key="tick", advance_seconds=40) for _ in range(2)
    )
    assert (again, types(first)[0], remaining(table)) == (first, "timed_out", 20_000)


def test_only_the_host_of_a_game_with_a_manual_clock_may_advance_it(api):
    for table in (api.create(), api.create(test={})):
        refused(table.send("test/clock", table.host, advance_seconds=1), "forbidden")
    refused(timed(api).send("test/clock", advance_seconds=1), "forbidden")


@pytest.mark.parametrize("seconds", [-1, "3", True, 1e300, None])
def test_time_advances_only_by_a_sensible_number(api, seconds):
    table = timed(api)
    refused(table.send("test/clock", table.host, advance_seconds=seconds), "invalid_request")
