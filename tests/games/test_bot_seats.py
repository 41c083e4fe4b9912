from dataclasses import asdict
from random import Random

import pytest

from tests.engine.matches import some_rules, some_seats
from tests.support.client import refused, story, types
from tests.support.records import BOT, EASY, timeless
from tests.support.waiting import wait_until


def test_bots_play_inside_the_request_that_gave_them_the_turn(api):
    table = api.create(seats=[BOT, {}, EASY], test={"dice": [1, 1, 6, 2, 3]})
    assert (list(table.tokens), story(table.created["events"])[-1]) == (
        ["green"],
        "turn_started green",
    )
    assert story(table.roll()[2:]) == [
        *("turn_started yellow", "rolled yellow 6", "moved yellow", "rolled yellow 2"),
        *("moved yellow", "turn_started red", "rolled red 3", "turn_passed red"),
        "turn_started green",
    ]


def test_bots_alone_play_about_200_events_at_once_and_the_rest_by_themselves(api):
    table = api.create(seats=[BOT, EASY], test={"seed": "alone"})
    assert 200 <= len(table.created["events"]) < 210
    wait_until(lambda: table.fetch()["status"] == "finished")

    still = api.create(seats=[BOT, EASY], test={"seed": "alone", "manual_clock": True})
    rest = still.advance(0)
    assert timeless(still.created["events"] + rest) == timeless(table.events())


def test_a_paced_bot_pauses_before_each_roll_and_move(api):
    test = {"dice": [6, 2], "manual_clock": True}
    table = api.create(seats=[BOT, {}], bot_delay_ms=500, test=test)
    refused(table.send("roll", table.host), "not_your_turn")
    for step in ("rolled", "moved", "rolled", "moved"):
        assert table.advance(0.499) == []
        assert types(table.advance(0.001))[0] == step
    assert table.game["turn"]["color"] == "yellow"


@pytest.mark.parametrize("delay", [0, 500])
def test_bots_wait_while_the_dice_have_run_out(api, delay):
    test = {"dice": [], "manual_clock": True}
    table = api.create(seats=[BOT, {}], bot_delay_ms=delay, test=test)
    assert table.advance(60) == []
    at_once, later = table.act("test/dice", table.host, dice=[3]), table.advance(0.5)
    assert types(later if delay else at_once) == ["rolled", "turn_passed", "turn_started"]


def test_seeded_easy_bots_make_the_same_choices_in_every_release(api):
    table = api.create(seats=[EASY, EASY], test={"seed": "pinned", "manual_clock": True})
    pieces = "".join(str(e["piece"]) for e in table.created["events"] if e["type"] == "moved")
    assert pieces[:50] == "21100012111212200003003020013033230121110103120121"


@pytest.mark.parametrize("seed", range(8))
def test_bots_finish_under_any_rules_and_pacing_changes_nothing_but_the_times(api, seed):
    random = Random(f"bots {seed}")
    rules = some_rules(random)
    body = {
        "rules": asdict(rules),
        "seats": [random.choice([BOT, EASY]) | {"color": c} for c in some_seats(rules, random)],
        "auto_move": random.random() < 0.5,
        "test": {"seed": str(seed), "manual_clock": True},
    }
    prompt, paced = (api.create(**body, bot_delay_ms=delay) for delay in (0, 250))
    logs = [
        table.created["events"] + (table.advance(86_400) if "turn" in table.game else [])
        for table in (prompt, paced)
    ]
    assert paced.game["status"] == "finished"
    assert timeless(logs[0]) == timeless(logs[1])
