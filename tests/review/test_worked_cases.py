"""Games with scripted dice, whose reviews can be worked out by hand."""

import pytest

from tests.support.client import ok, refused
from tests.support.records import EASY

HOME = [56, 56, 56]
# With a 3, red's piece 1 captures yellow's last piece, which is about to leave the track.
CAPTURE = {"red": [40, 19, 56, 56], "yellow": [48, *HOME]}
LAST_SQUARES = {"red": [55, *HOME], "yellow": [55, *HOME]}


def game(api, position, dice, **body):
    test = {"position": position, "dice": dice} | body.pop("test", {})
    return api.create(**{"seats": list(position)} | body, test=test)


def review(table):
    """With its seats by colour. A game that is still in play is aborted first."""
    table.send("abort", table.host)
    reply = ok(table.api.get(f"{table.path}/review"))
    return reply | {seat["color"]: seat for seat in reply["seats"]}


def test_a_missed_capture_is_a_mistake(api):
    table = game(api, CAPTURE, [3])
    table.roll()
    body = {"position": CAPTURE, "color": "red", "die": 3}
    played, best = ok(api.post("/v1/analysis", body))["legal_moves"]
    moved = table.move(0)[0]
    reviewed = review(table)

    lost = pytest.approx(best["win_chance"] - played["win_chance"])
    mistake = {"seq": moved["seq"], "die": 3, "played": played, "best": best, "chance_lost": lost}
    red = reviewed["red"]
    assert best["captures"] == [{"color": "yellow", "piece": 0}]
    assert red["mistakes"] == [mistake]
    assert (red["decisions"], red["best_moves"], red["chance_lost"]) == (1, 0, lost)
    assert red["chance_lost"] > 0.4
    assert reviewed["timeline"] == [
        {
            "seq": moved["seq"],
            "chances": {
                "red": played["win_chance"],
                "yellow": pytest.approx(1 - played["win_chance"]),
            },
        }
    ]
    # The roll was lucky, though nothing came of it.
    assert red["luck"] > 0.3
    assert [point["type"] for point in reviewed["turning_points"]] == ["rolled", "moved"]


def test_the_capture_is_a_best_move(api):
    table = game(api, CAPTURE, [3])
    table.roll()
    table.move(1)
    red = review(table)["red"]
    assert (red["decisions"], red["best_moves"], red["chance_lost"]) == (1, 1, 0)
    assert red["mistakes"] == []


@pytest.mark.parametrize("red", [[21, *HOME], [21, 21, 56, 56]], ids=["one piece", "two alike"])
def test_a_forced_move_is_no_decision(api, red):
    """It leaves a star, to stop just in front of yellow."""
    table = game(api, {"red": red, "yellow": [44, *HOME]}, [1])
    table.roll()
    table.move(max(table.legal_pieces))
    reviewed = review(table)
    assert len(reviewed["timeline"]) == 1
    assert [reviewed["red"][name] for name in ("decisions", "chance_lost", "mistakes")] == [
        0,
        0,
        [],
    ]


def test_a_last_roll_that_had_to_be_exact_is_a_turning_point(api):
    """Each needs a 1, so whoever is to roll wins 6 times in 11."""
    table = game(api, LAST_SQUARES, [4, 2, 1])
    *_, [last] = table.roll(), table.roll(), table.roll()
    table.move(0)
    reviewed = review(table)

    gain = pytest.approx(5 / 11, abs=0.03)
    assert reviewed["turning_points"][-1] == {
        "seq": last["seq"],
        "type": "rolled",
        "color": "red",
        "die": 1,
        "changes": {"red": gain, "yellow": pytest.approx(-5 / 11, abs=0.03)},
    }
    assert reviewed["red"]["starting_chance"] == pytest.approx(6 / 11, abs=0.03)
    assert reviewed["red"]["luck"] == gain  # the two misses cancel out
    assert (reviewed["red"]["final_chance"], reviewed["yellow"]["final_chance"]) == (1, 0)


def test_the_six_rolls_luck_adds_up_to_zero(api):
    def luck(die):
        (table := game(api, CAPTURE, [die])).roll()
        return review(table)["red"]["luck"]

    by_face = [luck(die) for die in range(1, 7)]
    assert sum(by_face) == pytest.approx(0, abs=0.0003)
    assert max(by_face) == by_face[3 - 1]


def test_winning_a_roll_off_is_luck(api):
    def red(dice):
        rules = {"opening": "roll_off", "pieces": 1, "start_pieces": 1}
        return review(api.create(rules=rules, seats=2, test={"dice": dice}))["red"]

    first, second = red([5, 2]), red([2, 5])
    assert first["starting_chance"] == second["starting_chance"] == 0.5
    assert first["luck"] == -second["luck"] == pytest.approx(first["final_chance"] - 0.5)
    assert first["luck"] > 0


def test_the_clocks_move_is_not_the_persons(api):
    table = game(api, CAPTURE, [3], clock={"seconds": 5}, test={"manual_clock": True})
    table.roll()
    table.advance(5)
    reviewed = review(table)
    assert (len(reviewed["timeline"]), reviewed["red"]["decisions"]) == (1, 0)
    assert [point["type"] for point in reviewed["turning_points"]] == ["rolled"]


def test_a_stand_ins_moves_are_left_out_until_the_person_is_back(api):
    position = {"red": [30, 3, 56, 56], "yellow": [-1] * 4}
    body = {"clock": {"seconds": 5, "max_timeouts": 1, "then": "bot"}}
    table = game(api, position, [1] * 7, **body, test={"manual_clock": True})
    table.advance(5)
    table.roll()
    assert table.seat("red")["replaced"]
    table.act("resume", table.tokens["red"])
    for _ in range(3):
        table.step()
    reviewed = review(table)
    assert (len(reviewed["timeline"]), reviewed["red"]["decisions"]) == (3, 1)


def test_a_bots_own_moves_count(api):
    table = game(api, CAPTURE, [3], seats=[EASY, {}])
    assert review(table)["red"]["decisions"] == 1


def test_a_resignation_is_neither_luck_nor_a_mistake(api):
    table = api.create(seats=2)
    table.act("resign", table.tokens["red"])
    reviewed = review(table)
    assert [reviewed["red"][name] for name in ("luck", "chance_lost", "final_chance")] == [0, 0, 0]
    assert (reviewed["yellow"]["luck"], reviewed["yellow"]["final_chance"]) == (0, 1)
    assert reviewed["turning_points"] == reviewed["timeline"] == []


def test_a_move_is_judged_without_a_seat_that_left_after_the_roll(api):
    table = game(api, CAPTURE | {"blue": [-1] * 4}, [3])
    table.roll()
    table.act("resign", table.tokens["yellow"])
    table.move(0)
    reviewed = review(table)
    assert reviewed["red"]["mistakes"] == []
    assert reviewed["timeline"][0]["chances"]["yellow"] == 0


def test_partners_have_their_teams_chance(api):
    position = LAST_SQUARES | {"green": [-1] * 4, "blue": [-1] * 4}
    table = game(api, position, [1, 2, 1], rules={"teams": True})
    table.play_out()
    first, last = (point["chances"] for point in review(table)["timeline"])
    assert first["red"] == first["yellow"] == pytest.approx(1 - first["green"], abs=0.0001)
    assert first["red"] > 0.95
    assert last == {"red": 1, "green": 0, "yellow": 1, "blue": 0}


def test_play_for_the_other_places_changes_no_chance(api):
    position = {"red": [55, *HOME], "green": [40, 9, 56, 56], "yellow": [3, *HOME]}
    table = game(api, position, [1, 2], rules={"play_for_places": True})
    for _ in range(4):
        table.step()
    reviewed = review(table)
    won = {"red": 1, "green": 0, "yellow": 0}
    assert [point["chances"] for point in reviewed["timeline"]] == [won, won]
    assert reviewed["green"]["decisions"] == 0


def test_a_tie_is_half_a_win(api):
    table = api.create(rules={"preset": "points", "rounds": 1}, seats=2, test={"dice": [3, 3]})
    table.play_out()
    reviewed = review(table)
    assert reviewed["red"]["final_chance"] == reviewed["yellow"]["final_chance"] == 0.5


def test_a_game_whose_time_ran_out_is_one_of_so_many_rounds(api):
    position, dice = {"red": [20, 5, -1, -1], "yellow": [20, 4, -1, -1]}, [2, 4, 1, 5]
    limit = {"time_limit_seconds": 60, "clock": {"seconds": 100, "total_seconds": 1000}}
    timed = game(api, position, dice, **limit, test={"manual_clock": True})
    for _ in range(4):
        timed.step()
    timed.advance(60)
    counted = game(api, position, dice, rules={"rounds": 2})
    assert timed.play_out()["end_reason"] == counted.play_out()["end_reason"] == "points"

    def chances(table):
        reviewed = review(table)
        return reviewed["red"]["luck"], [point["chances"] for point in reviewed["timeline"]]

    assert chances(timed) == chances(counted)


def test_a_move_that_is_right_if_the_time_runs_out_is_no_mistake(api):
    """Red goes home for the points, where in a race it would capture. Yellow then resigns."""

    def mistakes(**body):
        table = game(api, {"red": [53, 9, 56, 56], "yellow": [38, 56, 56, 0]}, [3], **body)
        table.roll()
        table.move(0)
        table.act("resign", table.tokens["yellow"])
        return len(review(table)["red"]["mistakes"])

    assert (mistakes(), mistakes(time_limit_seconds=60, clock={"seconds": 30})) == (1, 0)


def test_a_game_that_never_began_has_an_empty_review(api):
    reviewed = review(api.create(seats=[{}, {"kind": "open"}]))
    assert reviewed["timeline"] == []
    assert [seat["luck"] for seat in reviewed["seats"]] == [0, 0]


def test_rules_with_no_win_chances_have_no_review(api):
    table = api.create(rules={"entry_rolls": [2, 3]})
    refused(api.get(f"{table.path}/review"), "game_not_over")
    table.send("abort", table.host)
    reply = api.get(f"{table.path}/review")
    assert reply.status_code == 409
    assert "entry_rolls" in refused(reply, "no_review")["detail"]
