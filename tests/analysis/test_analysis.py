import pytest

from tests.support.client import ok

POSITION = {"red": [40, 7, -1, -1], "green": [49, -1, -1, -1]}
REQUEST = {"position": POSITION, "color": "red", "die": 3}


def analyse(api, **changes):
    return api.post("/v1/analysis", REQUEST | changes)


def test_it_rates_the_moves_that_a_game_would_list(api):
    analysis = ok(analyse(api))
    plain, capture = (move.pop("win_chance") for move in analysis["legal_moves"])
    assert 0 < plain < capture < 1
    table = api.create(seats=["red", "green"], test={"position": POSITION, "dice": [3]})
    table.roll()
    assert analysis == {"legal_moves": table.game["turn"]["legal_moves"], "best_piece": 1}


def test_a_winning_move_is_certain(api):
    [move] = ok(analyse(api, position=POSITION | {"red": [53, 56, 56, 56]}))["legal_moves"]
    assert move["win_chance"] == 1


@pytest.mark.parametrize(
    ("rules", "rated"),
    [
        ({}, True),
        ({"preset": "beads"}, True),
        ({"opening": "roll_off"}, True),
        ({"pieces": 2}, True),
        ({"pieces_to_win": 2}, True),
        ({"safe_squares": False}, True),
        ({"play_for_places": True}, True),
        ({"teams": True, "blocks": "barrier", "entry_rolls": [1, 6]}, True),
        ({"rounds": 65}, True),
        ({"rounds": 66}, False),
        ({"teams": True, "pieces_to_win": 2}, False),
        ({"entry_rolls": [5]}, False),
        ({"arm_length": 5}, False),
        ({"preset": "quick", "blocks": "barrier"}, False),
        ({"preset": "points", "capture_bonus": False}, False),
        ({"arms": 6}, True),
        ({"arms": 5, "dice": "stacked", "preset": "points"}, True),
        ({"dice": "two"}, True),
        ({"dice": "two", "arms": 5}, False),
        ({"arms": 5, "pieces": 2}, False),
        ({"arms": 6, "preset": "points", "rounds": 40}, False),
        ({"dice": "two", "entry_rolls": [1, 2, 3, 4, 5, 6]}, False),
        ({"dice": "stacked", "teams": True, "blocks": "shield"}, True),
        ({"arms": 5, "preset": "beads", "capture_bonus": True}, False),
        ({"dice": "two", "preset": "points"}, False),
        ({"dice": "stacked", "safe_squares": False}, False),
    ],
    ids=str,
)
def test_win_chances_come_only_where_the_model_applies(api, rules, rated):
    pieces = [1, 4, -1, -1][: rules.get("pieces", 4)]
    position = dict.fromkeys(("red", "green", "yellow", "blue"), pieces)
    analysis = ok(analyse(api, rules=rules, position=position, die=2))
    movable = 4 if 2 in rules.get("entry_rolls", ()) else 2
    assert ["win_chance" in move for move in analysis["legal_moves"]] == [rated] * movable
    assert analysis["best_piece"] in range(movable)


def test_with_no_legal_move_there_is_no_best_piece(api):
    assert ok(analyse(api, position=POSITION | {"red": [-1] * 4})) == {"legal_moves": []}


@pytest.mark.parametrize(
    ("changes", "pointer"),
    [
        ({"die": 7}, "#/die"),
        ({"die": None}, "#/die"),
        ({"dice": [3]}, "#/dice"),
        ({"die": None, "dice": [3, 4]}, "#/dice"),
        ({"die": None, "dice": [3, 4, 5], "rules": {"dice": "two"}}, "#/dice"),
        ({"die": None, "dice": [3, 4], "rules": {"dice": "stacked"}}, "#/dice"),
        ({"die": None, "dice": [6, 6, 6], "rules": {"dice": "stacked"}}, "#/dice"),
        ({"owed_roll": True}, "#/owed_roll"),
        ({"position": POSITION | {"purple": [-1] * 4}}, "#/position/purple"),
        ({"color": "blue"}, "#/color"),
        ({"sixes": 3}, "#/sixes"),
        ({"turn_of": "green"}, "#/turn_of"),
        ({"finished": ["blue"]}, "#/finished"),
        ({"finished": ["green"]}, "#/position/green"),
        ({"finished": ["green"], "position": POSITION | {"green": [56] * 4}}, "#/finished"),
        ({"position": {"red": POSITION["red"]}}, "#/position"),
        ({"rules": {"teams": True}}, "#/position"),
        ({"position": POSITION | {"red": [1]}}, "#/position/red"),
        ({"position": POSITION | {"green": [56] * 4}}, "#/position/green"),
        ({"position": POSITION | {"green": [27, -1, -1, -1]}}, "#/position/green"),
        (
            {"rules": {"preset": "beads"}, "position": POSITION | {"red": [56] * 4}},
            "#/position/red",
        ),
    ],
)
def test_bad_input_is_pointed_at(api, changes, pointer):
    response = analyse(api, **changes)
    assert response.status_code == 422
    assert [error["pointer"] for error in response.json()["errors"]] == [pointer]


def test_a_hard_seat_plays_the_best_piece(api):
    seats = [{"color": "red", "kind": "bot", "level": "hard"}, "green"]
    table = api.create(seats=seats, test={"position": POSITION, "dice": [3]})
    [moved] = (event for event in table.events() if event["type"] == "moved")
    assert (table.seat("red")["level"], moved["piece"]) == ("hard", ok(analyse(api))["best_piece"])


@pytest.mark.parametrize(("rule", "dice"), [("two", [1, 2]), ("stacked", [6, 3])])
def test_it_rates_a_hand_as_a_game_would_list_it(api, rule, dice):
    analysis = ok(analyse(api, rules={"dice": rule}, die=None, dice=dice))
    chances = [move.pop("win_chance") for move in analysis["legal_moves"]]
    test = {"position": POSITION, "dice": dice}
    table = api.create(seats=["red", "green"], rules={"dice": rule}, test=test)
    while table.game["turn"]["phase"] == "roll":
        table.roll()
    assert analysis["legal_moves"] == table.game["turn"]["legal_moves"]
    moves = [(move["piece"], move["die"]) for move in analysis["legal_moves"]]
    assert chances[moves.index((analysis["best_piece"], analysis["best_die"]))] == max(chances)


def test_a_move_is_rated_with_the_best_play_of_the_other_die(api):
    position = POSITION | {"red": [49, 56, 56, 56]}
    analysis = ok(analyse(api, rules={"dice": "two"}, position=position, die=None, dice=[3, 4]))
    assert [move["win_chance"] for move in analysis["legal_moves"]] == [1, 1]


@pytest.mark.parametrize(
    ("hand", "extra_rolls"),
    [
        ({"dice": [6, 6]}, {True}),
        ({"dice": [6, 6], "sixes": 2}, set()),
        ({"dice": [6]}, {False}),
        ({"dice": [6], "owed_roll": True, "sixes": 2}, {True}),
    ],
    ids=str,
)
def test_a_hand_of_two_may_be_partly_played(api, hand, extra_rolls):
    analysis = ok(analyse(api, rules={"dice": "two"}, die=None, **hand))
    assert {move["extra_roll"] for move in analysis["legal_moves"]} == extra_rolls


def test_six_colours_get_six_arms(api):
    colors = ("red", "green", "yellow", "blue", "purple", "orange")
    position = dict.fromkeys(colors, [-1] * 4) | {"orange": [79, 82, 82, 82]}
    [move] = ok(analyse(api, position=position, color="orange"))["legal_moves"]
    assert (move["to"], move["win_chance"]) == (82, 1)
