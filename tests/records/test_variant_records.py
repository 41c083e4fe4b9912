"""Records of games on larger boards and with hands of dice."""

import pytest

from tests.support.client import refused
from tests.support.records import EASY, played, spoiled, timeless
from tests.support.verifying import verify


@pytest.fixture(scope="module", params=["two", "stacked"])
def record(request, api):
    rules = {"preset": "quick", "opening": "roll_off", "dice": request.param}
    return played(api, rules=rules, seats=[{}, *[EASY] * 5]).record()


def flaw_in(api, record):
    """What an import says. `ludo verify` must refuse it too."""
    assert verify(record)[0] != 0
    (error,) = refused(api.post("/v1/games/import", {"record": record}), "invalid_request")[
        "errors"
    ]
    return error["pointer"], error["detail"]


def test_it_verifies_and_imports(api, record):
    code, output = verify(record)
    rolls = sum("rolled" in event["type"] for event in record["events"])
    assert code == 0
    assert f"{rolls} of {rolls} rolls follow" in output
    assert output.splitlines()[-1].startswith("orange")
    assert timeless(api.import_(record).events()) == timeless(record["events"])


@pytest.mark.parametrize(
    "die",
    [lambda die: die % 6 + 1, None, 0, "3", True],
    ids=["another", "none", "0", "text", "true"],
)
def test_a_move_with_the_wrong_die_is_named(api, record, die):
    for nth in (0, 1, -1):
        wrong, seq = spoiled(record, "moved", nth, die=die)
        assert flaw_in(api, wrong)[0] == f"#/record/events/{seq - 1}"


def test_a_die_on_a_move_of_a_game_with_one_die_is_refused(api):
    wrong, seq = spoiled(played(api).record(), "moved", die=6)
    assert flaw_in(api, wrong)[0] == f"#/record/events/{seq - 1}"


@pytest.mark.parametrize("change", [{"salt": "other"}, {"die": 7}, {"color": "yellow"}], ids=str)
def test_the_second_of_two_dice_is_checked_like_the_first(api, change):
    table = api.create(rules={"dice": "two"}, seats=2, test={"seed": "second"})
    table.roll(salt="one")
    wrong, seq = spoiled(table.record(), "rolled", 1, **change)
    assert flaw_in(api, wrong)[0] == f"#/record/events/{seq - 1}"


def test_a_record_cannot_stop_between_two_dice(api):
    table = api.create(rules={"dice": "two"}, seats=2, test={"dice": [6, 1]})
    table.roll()
    record = table.record()
    cut = record | {"events": record["events"][:-1], "version": record["version"] - 1}
    assert "middle of an action" in flaw_in(api, cut)[1]


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"arms": 5}, "6 seats need 6 arms"),
        ({"teams": True}, "4 arms"),
        ({"dice": "stacked", "three_sixes_forfeit": False}, "three_sixes_forfeit"),
        ({"dice": "one"}, "Event"),
    ],
    ids=str,
)
def test_rules_that_the_game_cannot_have_had_are_refused(api, record, rules, reason):
    assert reason in flaw_in(api, record | {"rules": record["rules"] | rules})[1]


def test_a_record_with_no_arms_has_those_that_its_seats_need(api, record):
    rules = {name: value for name, value in record["rules"].items() if name != "arms"}
    assert verify(record | {"rules": rules})[0] == 0


def test_a_colour_that_the_board_lacks_is_refused(api):
    record = api.create(rules={"arms": 5}, seats=["red", "purple"]).record()
    record["rules"]["arms"] = 4
    assert "4 arms has no purple" in flaw_in(api, record)[1]
