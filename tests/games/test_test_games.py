import hashlib

import pytest

from tests.support.client import refused, types

STUCK = {"red": [55, 56, 56, 56], "yellow": [55, 56, 56, 56]}


def rolls(table, count):
    while len(seen := [event["die"] for event in table.events() if "die" in event]) < count:
        table.step()
    return seen


def test_a_seed_fixes_the_secret_and_the_dice(api):
    table = api.create(test={"seed": "any text"})
    secret = hashlib.sha256(b"any text").digest()
    assert table.game["dice"]["commitment"] == hashlib.sha256(secret).hexdigest()
    assert rolls(table, 12) == rolls(api.create(test={"seed": "any text"}), 12)
    assert rolls(table, 12) != rolls(api.create(test={"seed": "other text"}), 12)


def test_a_seeded_game_goes_on_with_its_stream_at_the_current_roll(api):
    stream = rolls(api.create(test={"seed": "s"}), 12)
    assert rolls(api.create(test={"seed": "s", "dice": [2, 2, 2]}), 12) == [2, 2, 2, *stream[3:]]


def test_unseeded_dice_run_out_until_more_are_added(api):
    table = api.create(seats=2, test={"dice": [2, 3], "position": STUCK})
    table.roll()
    assert table.act("test/dice", table.host, dice=[4]) == []
    assert rolls(table, 3) == [2, 3, 4]
    refused(table.send("roll"), "dice_exhausted")
    table.act("test/dice", table.host, dice=[5])
    assert table.roll()[0]["die"] == 5


def test_dice_added_to_an_unscripted_game_come_next_and_never_run_out(api):
    table = api.create(test={"seed": "s"})
    stream = rolls(api.create(test={"seed": "s"}), 6)
    rolls(table, 2)
    table.act("test/dice", table.host, dice=[1, 1])
    assert rolls(table, 6) == [*stream[:2], 1, 1, *stream[4:]]


def test_at_most_two_thousand_dice_are_pending(api):
    table = api.create(test={"dice": [1] * 2000})
    refused(table.send("test/dice", table.host, dice=[1]), "invalid_request")
    table.roll()
    assert table.act("test/dice", table.host, dice=[1]) == []


def test_a_roll_off_uses_the_script_and_a_position_skips_it(api):
    beads = {"rules": {"preset": "beads"}, "seats": 2}
    table = api.create(**beads, test={"dice": [4, 4, 1, 2]})
    assert types(table.created["events"]).count("rolled_for_start") == 4
    assert table.game["turn"]["color"] == "yellow"
    table = api.create(**beads, test={"dice": [], "position": {}})
    assert table.game["turn"]["color"] == "red"


@pytest.mark.parametrize(
    ("rules", "test", "pointer", "reason"),
    [
        ({"preset": "beads"}, {"dice": [4, 4, 1]}, "dice", "roll-off"),
        ({}, {"position": {"red": [1, 2, 3]}}, "position/red", "needs 4 pieces"),
        ({}, {"position": {"red": [56] * 4}}, "position/red", "finished"),
        ({}, {"position": {"blue": [-1] * 4}}, "position/blue", "no seat"),
        ({"arm_length": 5}, {"position": {"red": [48, 0, 0, 0]}}, "position/red", "47"),
        ({"preset": "beads"}, {"position": {"red": [3, 3, 0, 1]}}, "position/red", "two pieces"),
        ({}, {"position": {"red": [27] * 4, "yellow": [1] * 4}}, "position/yellow", "not safe"),
    ],
)
def test_an_impossible_set_up_is_refused_with_the_reason(api, rules, test, pointer, reason):
    response = api.post("/v1/games", {"rules": rules, "seats": [{}, {}], "test": test})
    [error] = refused(response, "invalid_request")["errors"]
    assert error["pointer"] == f"#/test/{pointer}"
    assert reason in error["detail"]
