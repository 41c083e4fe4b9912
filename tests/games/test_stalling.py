"""The clock's limits on a whole game: on timeouts, and on time."""

import pytest

from tests.support.client import refused, types
from tests.support.games import ms
from tests.support.records import BOT, OPEN
from tests.support.verifying import verify

SEED = "1"  # with which red leads early, and loses in the end
NEVER_ENTERS = {"dice": [1] * 200, "manual_clock": True}


def left(table):
    return [seat.get("total_remaining_ms") for seat in table.fetch()["seats"]]


def play_turn(table):
    color = table.game["turn"]["color"]
    while table.game.get("turn", {}).get("color") == color:
        table.step()


def test_timing_out_two_turns_in_three_ends_in_resignation(parlour):
    table, turns = parlour.match(*parlour.players("Asha", "Ben")), 0
    while table.game["status"] == "active":
        is_stallers = table.game["turn"]["color"] == "red"
        if is_stallers and turns % 3:
            parlour.api.wait(60)
            table.game = table.fetch()
        else:
            play_turn(table)
        turns += is_stallers
    assert (table.game["end_reason"], table.game["winners"]) == ("timeout", ["yellow"])
    assert table.seat("red")["total_timeouts"] == types(table.events()).count("timed_out") == 9
    record = table.record()
    assert verify(record)[0] == 0
    assert parlour.api.import_(record).game["end_reason"] == "timeout"
    for most in (8, 10):
        assert verify(record | {"clock": record["clock"] | {"max_total_timeouts": most}})[0] == 1


def test_past_the_total_each_timeout_brings_the_bot_back(api):
    clock = {"seconds": 5, "max_total_timeouts": 2, "then": "bot"}
    table, replaced = api.create(seats=2, clock=clock, test=NEVER_ENTERS), []
    for _ in range(3):
        replaced.append("seat_replaced" in types(table.advance(5)))
        table.act("resume", table.tokens["red"])
        table.roll(), table.roll(), table.roll()
    assert (replaced, verify(table.record())[0]) == ([False, True, True], 0)


def test_a_seats_total_runs_down_on_its_own_turns_and_then_leaves_it_three_seconds(api):
    table = api.create(seats=2, clock={"seconds": 60, "total_seconds": 100}, test=NEVER_ENTERS)
    table.advance(59)
    assert left(table) == [41_000, 100_000]
    table.roll()
    table.advance(2), table.roll()
    assert (left(table), table.game["turn"]["remaining_ms"]) == ([41_000, 98_000], 44_000)
    assert table.advance(43) == []
    table.roll(), table.roll()
    assert (left(table), table.game["turn"]["remaining_ms"]) == ([0, 98_000], 3000)
    assert (table.advance(2.999), types(table.advance(0.001))[0]) == ([], "timed_out")
    record = table.record()
    assert (record["clock"]["total_seconds"], verify(record)[0]) == (100, 0)
    assert api.import_(record).game["clock"] == table.game["clock"]
    past = table.fetch(version=table.game["version"])
    assert [seat["total_remaining_ms"] for seat in past["seats"]] == left(table)


def test_a_clock_of_under_three_seconds_stays_as_it_is(api):
    table = api.create(seats=2, clock={"seconds": 2, "total_seconds": 1}, test=NEVER_ENTERS)
    table.advance(1.5), table.roll(), table.roll()
    assert (left(table)[0], table.game["turn"]["remaining_ms"]) == (0, 2000)


def test_an_outage_costs_one_actions_time_and_the_feed_has_the_true_deadline(parlour):
    clock = {"seconds": 60, "total_seconds": 70}
    table = parlour.api.create(parlour.key, seats=[{}, BOT], clock=clock, test={"dice": [1] * 9})
    parlour.api.skip(1000)
    parlour.api.wait(0)
    assert left(table) == [10_000, None]
    turn = parlour.feed("turn_started")[-1]
    assert turn["deadline"] == table.fetch()["turn"]["deadline"]
    assert ms(turn["deadline"]) - ms(turn["at"]) == 13_000


def test_a_wait_for_scripted_dice_uses_none_of_it(api):
    test = {"dice": [], "manual_clock": True}
    table = api.create(seats=2, clock={"seconds": 60, "total_seconds": 100}, test=test)
    table.advance(500)
    table.act("test/dice", table.host, dice=[1])
    table.advance(4), table.roll()
    assert left(table) == [96_000, 100_000]


def test_a_leader_who_runs_the_time_down_does_not_win_by_it(api):
    def result(seconds, total):
        """Red takes so long over each action, or as long as it safely can."""
        clock = {"seconds": 60, "total_seconds": total}
        body = {"rules": {"preset": "points"}, "time_limit_seconds": 480, "clock": clock}
        table = api.create(seats=2, test={"seed": SEED, "manual_clock": True}, **body)
        while turn := table.game.get("turn"):
            if turn["color"] == "red":
                table.advance(min(seconds, turn["remaining_ms"] / 1000 - 0.1))
            table.step()
        return table.game["winners"], [seat["score"] for seat in table.game["seats"]]

    prompt = result(0, None)
    assert (prompt[0], result(59, 1000)[0]) == (["yellow"], ["red"])
    assert result(59, None) == prompt


@pytest.mark.parametrize(
    ("body", "limits"),
    [
        ({"clock": {"seconds": 9}}, (None, None)),
        ({"listed": True}, (9, None)),
        ({"ladder": "s1", "clock": {"seconds": 9, "max_timeouts": 2}}, (6, None)),
        ({"clock": {"seconds": 9}, "time_limit_seconds": 100}, (None, 33)),
        ({"clock": {"seconds": 9}, "time_limit_seconds": 1}, (None, 1)),
        ({"listed": True, "clock": {"seconds": 9, "max_total_timeouts": 50}}, (50, None)),
    ],
    ids=str,
)
def test_the_defaults(api, key, body, limits):
    clock = api.create(key, seats=[{}, {}, OPEN], **body).game["clock"]
    assert (clock.get("max_total_timeouts"), clock.get("total_seconds")) == limits


def test_matchmaking_has_both_and_other_limits_are_another_pool(api, key):
    body = {"seat_count": 4, "time_limit_seconds": 480}
    table = api.seek(key, **body)
    clock = table.game["clock"]
    assert (clock["max_total_timeouts"], clock["total_seconds"]) == (9, 120)
    assert api.seek(key, clock=clock, **body).id == table.id
    for other in ({"max_total_timeouts": 8}, {"total_seconds": 121}):
        assert api.seek(key, clock=clock | other, **body).id != table.id


def test_a_record_from_before_them_gets_neither(api):
    record = api.create(seats=2, clock={"seconds": 9}, time_limit_seconds=60).record()
    del record["clock"]["total_seconds"]
    assert api.import_(record | {"format_version": 2}).game["clock"] == record["clock"]


@pytest.mark.parametrize("field", ["max_total_timeouts", "total_seconds"])
def test_neither_can_be_nothing(api, field):
    response = api.post("/v1/games", {"clock": {"seconds": 9, field: 0}})
    assert refused(response, "invalid_request")["errors"][0]["pointer"] == f"#/clock/{field}"
