"""A hand of dice, as it meets requests, clocks, automatic play and history."""

import pytest

from ludo.game.dice import derive_die
from tests.support.client import ok, refused, story, types
from tests.support.records import BOT


def game(api, dice, red=(10, 20), rule="two", seats=("red", "yellow"), **body):
    position = {"red": [*red, *[-1] * (4 - len(red))]}
    test = {"dice": dice, "position": position, "manual_clock": True}
    return api.create(rules={"dice": rule}, seats=list(seats), test=test, **body)


def test_a_game_with_one_die_shows_no_hand_but_takes_a_die(api):
    table = game(api, [3], rule="one")
    table.roll()
    turn = table.game["turn"]
    assert (turn["die"], "dice" in turn, "die" in turn["legal_moves"][0]) == (3, False, False)
    refused(table.send("move", piece=0, die=4), "illegal_move")
    assert story(table.move(0, die=3)) == ["moved red", "turn_started yellow"]


def test_the_die_may_be_left_out_only_if_the_piece_has_one_move(api):
    table = game(api, [6, 3], red=[10])
    table.roll()
    (error,) = refused(table.send("move", piece=0), "invalid_request")["errors"]
    assert error["pointer"] == "#/die"
    assert "a 6 or a 3" in error["detail"]
    assert story(table.move(1)) == ["moved red 6"]
    assert story(table.move(0)) == ["moved red 3", "turn_started yellow"]


def test_a_double_gives_each_piece_one_move(api):
    table = game(api, [3, 3])
    table.roll()
    assert table.legal_pieces == [0, 1]
    assert story(table.move(0)) == ["moved red 3"]


@pytest.mark.parametrize(
    ("action", "body", "code", "words"),
    [
        ("move", {"piece": 0, "die": 4}, "illegal_move", "has a 6 and a 3 to play, and no 4"),
        ("move", {"piece": 2, "die": 3}, "illegal_move", "Piece 2 cannot move with a 3."),
        ("move", {"piece": 1}, "illegal_move", "Piece 1 cannot move with a 6 or a 3."),
        ("move", {"piece": 0, "die": 9}, "invalid_request", "from 1 to 6"),
        ("move", {"piece": 0, "die": 0}, "invalid_request", "from 1 to 6"),
        ("move", {"piece": 0, "dice": [6, 3]}, "invalid_request", "Did you mean die?"),
        ("roll", {}, "move_expected", "has yet to play a 6 and a 3"),
    ],
)
def test_a_wrong_action_is_refused_and_changes_nothing(api, action, body, code, words):
    table = game(api, [6, 3], red=[10, 55])
    table.roll()
    assert words in refused(table.send(action, **body), code)["detail"]
    assert table.fetch()["version"] == table.game["version"]


def test_a_stacked_six_cannot_be_played_before_the_hand_is_complete(api):
    table = game(api, [6], rule="stacked", auto_move=True, red=[])
    assert story(table.roll()) == ["rolled red 6"]
    assert (
        "has not finished rolling"
        in refused(table.send("move", piece=0), "roll_expected")["detail"]
    )


def test_a_retry_does_not_spend_the_other_die(api):
    table = game(api, [3, 3])
    rolled = table.roll(key="roll")
    assert table.roll(key="roll") == rolled
    moved = table.move(0, die=3, key="move")
    assert table.move(0, die=3, key="move") == moved
    assert table.game["turn"]["dice"] == [3]
    refused(table.send("move", key="move", piece=0, die=2), "idempotency_key_reused")


@pytest.mark.parametrize(
    ("rule", "red", "dice", "moves"),
    [
        pytest.param("two", [10], [3, 3], [3, 3], id="a double"),
        pytest.param("two", [10, 10], [3, 3], [3], id="until the pieces part"),
        pytest.param("two", [], [3, 6], [6, 3], id="entering"),
        pytest.param("two", [10], [3, 2], [], id="one piece and two faces"),
        pytest.param("two", [53], [2, 5], [2], id="the rest is lost"),
        pytest.param("stacked", [], [6, 2], [6, 2], id="a stack"),
    ],
)
def test_auto_move_plays_while_square_and_face_leave_no_choice(api, rule, red, dice, moves):
    table = game(api, dice, red, rule, auto_move=True)
    events = table.roll() + (table.roll() if rule == "stacked" else [])
    assert [event["die"] for event in events if event["type"] == "moved"] == moves


def test_auto_move_plays_what_a_choice_leaves_forced(api):
    table = game(api, [3, 2], red=[10], auto_move=True)
    table.roll()
    assert story(table.move(0, die=2)) == ["moved red 2", "moved red 3", "turn_started yellow"]


@pytest.mark.parametrize(("rule", "dice"), [("two", [6, 3]), ("stacked", [6, 6, 3])])
def test_auto_roll_completes_the_hand_and_then_waits_for_each_move(api, rule, dice):
    table = game(api, [*dice, 1, 1], rule=rule, auto_roll=True)
    assert (table.game["turn"]["phase"], table.game["turn"]["dice"]) == ("move", dice)
    assert story(table.move(0, die=3)) == ["moved red 3"]


def test_a_timeout_plays_the_rest_of_the_hand_and_the_roll_that_is_owed(api):
    table = game(api, [6, 6, 2, 1], clock={"seconds": 5})
    table.roll()
    table.move(0)
    events = table.advance(5)
    assert types(events) == ["timed_out", "moved", *["rolled"] * 2, *["moved"] * 2, "turn_started"]
    assert (table.game["turn"]["color"], table.game["turn"]["dice"]) == ("yellow", [])


def test_a_timeout_completes_a_stack_and_plays_it(api):
    table = game(api, [6, 2, 1], rule="stacked", clock={"seconds": 5})
    table.roll()
    assert types(table.advance(5)) == ["timed_out", "rolled", "moved", "moved", "turn_started"]


@pytest.mark.parametrize(
    ("then", "events"), [("resign", ["seat_resigned"]), ("bot", ["seat_replaced", "moved"])]
)
def test_the_last_timeout_forfeits_the_hand_or_gives_it_to_a_bot(api, then, events):
    clock = {"seconds": 5, "max_timeouts": 1, "then": then}
    table = game(api, [3, 2], seats=["red", "green", "yellow"], clock=clock)
    table.roll()
    table.move(0, die=2)
    assert types(table.advance(5)) == ["timed_out", *events, "turn_started"]
    assert (table.game["turn"]["color"], table.game["turn"]["dice"]) == ("green", [])


def test_each_move_has_the_clocks_time_and_a_roll_of_two_is_charged_once(api):
    table = game(api, [3, 2, 1, 1], clock={"seconds": 10, "total_seconds": 100})
    left = []
    for _ in range(3):
        assert table.game["turn"]["remaining_ms"] == 10_000
        table.advance(7)
        table.step()
        left.append(table.seat("red")["total_remaining_ms"])
    assert left == [93_000, 86_000, 79_000]


def test_a_paced_bot_throws_both_dice_at_once_and_pauses_before_each_move(api):
    table = game(api, [3, 2], seats=[BOT, {}], bot_delay_ms=1000)
    steps = [types(table.advance(1)) for _ in range(3)]
    assert steps == [["rolled", "rolled"], ["moved"], ["moved", "turn_started"]]


def test_two_dice_have_consecutive_roll_numbers_and_one_salt_after_a_roll_off_with_one(api):
    table = api.create(rules={"dice": "two", "opening": "roll_off"}, seats=2, test={"seed": "salt"})
    opening = [event for event in table.events() if event["type"] == "rolled_for_start"]
    assert [event["color"] for event in opening] == ["red", "yellow"] * (len(opening) // 2)
    first, second, *_ = table.roll(salt="pepper")
    table.act("abort", table.host)
    secret = bytes.fromhex(table.record()["dice"]["secret"])
    for number, event in enumerate((first, second), len(opening) + 1):
        assert (event["salt"], event["die"]) == ("pepper", derive_die(secret, number, "pepper"))


def test_a_roll_of_two_waits_for_two_scripted_dice_and_so_does_its_clock(api):
    table = game(api, [3], clock={"seconds": 5})
    assert refused(table.send("roll"), "dice_exhausted")["version"] == table.game["version"]
    assert table.advance(60) == []
    table.act("test/dice", table.host, dice=[2])
    assert story(table.roll()) == ["rolled red 3", "rolled red 2"]


def test_a_past_version_can_lie_between_two_dice_or_two_moves(api):
    table = game(api, [5, 1], red=[51])
    first, _ = table.roll()
    table.move(0, die=1)
    turns = [table.fetch(version=first["seq"] + later)["turn"] for later in range(5)]
    assert [(t["color"], t["phase"], t["dice"], len(t["legal_moves"])) for t in turns] == [
        ("red", "roll", [5], 0),
        ("red", "move", [5, 1], 2),
        ("red", "move", [5], 0),
        ("red", "move", [5], 0),
        ("yellow", "roll", [], 0),
    ]


def test_a_fork_between_two_dice_has_both(api):
    table = game(api, [5, 1])
    first, _ = table.roll()
    fork = api.import_(table.record(), until_version=first["seq"])
    assert fork.game["turn"] == ok(api.get(table.path))["turn"]
