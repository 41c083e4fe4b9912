"""Games that end by the clock."""

import pytest

from tests.support.client import ok, refused, story, types
from tests.support.records import BOT, OPEN
from tests.support.verifying import verify

ONE_PIECE = {"preset": "points", "pieces": 1, "rounds": 0}
CLOCK = {"seconds": 100, "total_seconds": 1000}
TIMED = {"rules": ONE_PIECE, "clock": CLOCK, "time_limit_seconds": 60}


def timed(api, dice, **body):
    return api.create(**TIMED | {"seats": 2, "auto_move": True, "test": {"dice": dice}} | body)


def test_time_runs_out_amid_an_extra_roll_and_everyone_has_as_many_turns(api):
    table = timed(api, [], test={"dice": [6, 1, 6, 2, 5], "manual_clock": True})
    assert table.game["time_left_ms"] == 60_000
    table.roll()
    assert table.advance(59.9) == []
    [called] = table.advance(0.1)
    assert (called["type"], called["at"]) == ("last_round", table.game["ends_at"])
    turn = table.game["turn"]
    assert (turn["color"], turn["round"], turn["is_last_round"]) == ("red", 1, True)
    assert (turn["remaining_ms"], table.game["time_left_ms"]) == (40_000, 0)
    assert table.advance(10) == []
    assert story(table.roll())[-1] == "turn_started yellow"
    table.roll()
    assert table.roll()[-1]["end_reason"] == "points"
    assert (table.game["winners"], table.seat("yellow")["score"]) == (["yellow"], 8)
    assert "time_left_ms" not in table.game


def test_a_fork_has_time_left_only_if_the_original_had(api):
    table = timed(api, [], test={"dice": [1], "manual_clock": True})
    for time_left in (60_000, 0):
        table.advance(40)
        record = ok(api.get(f"/v1/games/{table.game['id']}/record"))
        fork = api.post("/v1/games/import", {"record": record, "test": {"manual_clock": True}})
        assert ok(fork, 201)["game"]["time_left_ms"] == time_left


def test_a_last_round_at_the_event_limit_aborts_as_its_replay_does(api, monkeypatch):
    table = timed(api, [], test={"dice": [1], "manual_clock": True})
    monkeypatch.setattr("ludo.game.steps.MAX_EVENTS", table.game["version"] + 1)
    assert types(table.advance(60)) == ["last_round", "game_aborted"]


def test_a_timer_calls_the_last_round_when_nobody_asks(stopped):
    table = timed(stopped, [1] * 4)
    stopped.wait(99)
    assert [e["at"] for e in table.events() if e["type"] == "last_round"] == [table.game["ends_at"]]


@pytest.mark.parametrize("passing", ["wait", "skip"])
def test_a_late_timer_gives_nobody_another_round(stopped, passing):
    table = timed(stopped, [1] * 4)
    table.roll()
    getattr(stopped, passing)(61)
    table.roll()
    assert types(table.events())[-4:] == ["last_round", "rolled", "moved", "game_finished"]


@pytest.mark.parametrize("passing", ["wait", "skip"])
@pytest.mark.parametrize(("clock", "last_round"), [(50, 2), (70, 1)])
def test_a_timeout_and_the_limit_keep_their_order(stopped, passing, clock, last_round):
    table = timed(stopped, [1] * 6, clock=CLOCK | {"seconds": clock})
    table.roll()
    getattr(stopped, passing)(80)
    stopped.wait(0)
    log = types(table.events())
    assert (log.count("last_round"), log.count("turn_started") > 2) == (1, last_round == 2)
    assert table.fetch()["status"] == ("active" if last_round == 2 else "finished")


def test_the_limit_runs_from_the_start_and_a_rematch_has_its_own(stopped):
    table = stopped.create(**TIMED, seats=[{}, OPEN])
    stopped.wait(500)
    assert (table.fetch()["time_limit_seconds"], "ends_at" in table.fetch()) == (60, False)
    assert table.join()["game"]["time_left_ms"] == 60_000
    stopped.wait(20)
    table.act("resign")
    table.rematch(table.tokens["red"])
    assert table.rematch(table.tokens["yellow"]).game["time_left_ms"] == 60_000
    stopped.wait(70)
    assert "last_round" not in types(table.events())


def test_whichever_limit_comes_first_ends_the_game(stopped):
    table = timed(stopped, [1, 2], rules=ONE_PIECE | {"rounds": 1})
    assert table.play_out()["end_reason"] == "points"


@pytest.mark.parametrize("preset", ["standard", "quick", "points"])
def test_paced_bots_play_to_the_limit_and_the_record_verifies(stopped, preset):
    seats = [BOT, BOT | {"level": "hard"}]
    body = TIMED | {"rules": {"preset": preset}, "time_limit_seconds": 30}
    table = stopped.create(**body, seats=seats, bot_delay_ms=1000, test={"seed": "timed"})
    stopped.wait(60)
    record = table.record()
    assert (table.fetch()["end_reason"], record["time_limit_seconds"]) == ("points", 30)
    assert types(record["events"]).count("turn_started") % 2 == 0
    assert verify(record)[0] == 0
    assert stopped.import_(record).game["seats"] == table.fetch()["seats"]


def test_a_record_cannot_call_a_last_round_twice_or_with_no_limit(stopped):
    table = timed(stopped, [1])
    stopped.wait(60)
    record = table.record()
    *_, called = events = record["events"]
    twice = {"events": [*events, called | {"seq": called["seq"] + 1}], "version": len(events) + 1}
    assert verify(record)[0] == 0
    for change in (twice, {"time_limit_seconds": None}):
        forged = {name: value for name, value in (record | change).items() if value is not None}
        assert "No time limit is running" in verify(forged)[1]


def test_it_needs_a_clock_which_strangers_games_have(api):
    [error] = refused(api.post("/v1/games", {"time_limit_seconds": 60}), "invalid_request")[
        "errors"
    ]
    assert (error["pointer"], "clock" in error["detail"]) == ("#/time_limit_seconds", True)
    assert ok(api.post("/v1/games", {"time_limit_seconds": 60, "listed": True}), 201)
