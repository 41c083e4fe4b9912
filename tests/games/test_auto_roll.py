from ludo.game.autoplay import BOT_EVENTS_AT_ONCE
from ludo.store import keys
from ludo.store.queues import Job
from tests.support.client import refused, story, types
from tests.support.verifying import verify


def rolling(api, dice, position=None, **body):
    test = {"dice": dice, "position": position, "manual_clock": True}
    return api.create(seats=2, auto_roll=True, test=test, **body)


def test_the_service_rolls_until_someone_has_a_move(api):
    table = rolling(api, [1, 6, 2])
    assert story(table.created["events"])[-2:] == ["turn_started yellow", "rolled yellow 6"]
    refused(table.send("roll"), "move_expected")
    assert story(table.move(0)) == ["moved yellow", "rolled yellow 2"]


def test_paced_rolls_run_no_clock_and_cannot_be_hurried(api):
    table = rolling(api, [6], bot_delay_ms=2000, clock={"seconds": 1})
    assert "deadline" not in table.game["turn"]
    assert "is rolling" in refused(table.send("roll", salt="x"), "not_your_turn")["detail"]
    assert (table.advance(1.999), story(table.advance(0.001))) == ([], ["rolled red 6"])
    assert table.game["turn"]["remaining_ms"] == 1000


def test_what_the_service_does_for_a_seat_is_no_sign_of_life(api):
    # Red has a choice with a 6, and only a forced move with a 1.
    clock, position = {"seconds": 5, "max_timeouts": 2}, {"red": [10, -1, -1, -1]}
    table = rolling(api, [1, 1, 6], position, auto_move=True, clock=clock | {"no_show": "abort"})
    assert story(table.advance(5)) == ["timed_out red", "game_aborted"]
    rules = {"pieces": 2}
    position = {"red": [1, 53], "yellow": [-1, -1]}
    table = rolling(api, [1, 1, 5, 1, 1], position, auto_move=True, clock=clock, rules=rules)
    assert types(table.advance(5)).count("moved") == 2
    assert story(table.advance(5))[:2] == ["timed_out red", "seat_resigned red"]


def test_with_auto_move_a_client_is_asked_only_for_real_choices(api):
    table = api.create(seats=2, auto_roll=True, auto_move=True, test={"seed": "choices"})
    while table.game["status"] == "active":
        assert len({move["from"] for move in table.game["turn"]["legal_moves"]}) > 1
        table.step()
    assert verify(table.record())[0] == 0


def test_a_game_that_never_asks_anyone_waits_its_turn_among_the_bots(stopped):
    table = stopped.create(seats=2, auto_roll=True, test={"dice": [1] * 200})
    assert BOT_EVENTS_AT_ONCE <= table.game["version"] < 2 * BOT_EVENTS_AT_ONCE
    queues, job = stopped.services.queues, Job(keys.shard_of(table.id), table.id)
    assert (queues.bots.holds(job), queues.timers.holds(job)) == (True, False)
