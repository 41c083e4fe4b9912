"""The shorter games reach all that a rule reaches."""

import pytest

from tests.support.client import ok, refused
from tests.support.records import BOT
from tests.support.verifying import verify

QUICK, POINTS = {"preset": "quick"}, {"preset": "points"}


def pointers(response):
    return [error["pointer"] for error in refused(response, "invalid_request")["errors"]]


def test_a_classic_game_shows_none_of_it(api):
    game = api.create(seats=2).game
    assert not {"score", "home_open", "round", "ends_at"} & {
        *game,
        *game["turn"],
        *game["seats"][0],
    }


def test_colours_left_out_of_a_position_stand_as_at_the_start(api):
    assert api.create(rules=QUICK, seats=2).position["red"] == [0, 0, -1, -1]
    table = api.create(rules=QUICK, seats=2, test={"position": {"red": [-2, 5, -1, -1]}})
    assert table.position == {"red": [-2, 5, -1, -1], "yellow": [0, 0, -1, -1]}


@pytest.mark.parametrize("arm", [5, 6])
def test_the_lap_cell_is_where_a_piece_on_it_stands(api, arm):
    board = ok(api.get(f"/v1/boards/{arm}"))
    position = {lane["color"]: [-2] for lane in board["colors"]}
    rules = QUICK | {"pieces": 1, "arm_length": arm}
    table = api.create(rules=rules, seats=4, test={"position": position})
    for lane in board["colors"]:
        behind = board["track"][lane["path"][0]["square"] - 1]
        cell = {"progress": -2, "zone": "track", "x": behind["x"], "y": behind["y"]}
        assert lane["lap"] == cell | {"square": behind["square"], "angle": behind["angle"]}
        assert table.seat(lane["color"])["pieces"] == [cell]


@pytest.mark.parametrize(
    ("rules", "test", "pointer"),
    [
        ({}, {"position": {"red": [-2, 0, 0, 0]}}, "#/test/position/red"),
        ({}, {"home_open": ["red"]}, "#/test/home_open"),
        (QUICK, {"home_open": ["blue"]}, "#/test/home_open"),
        (
            QUICK,
            {"position": {"red": [-2, 0, 0, 0], "yellow": [25, 0, 0, 0]}},
            "#/test/position/yellow",
        ),
    ],
)
def test_an_impossible_set_up_is_refused(api, rules, test, pointer):
    assert pointers(api.post("/v1/games", {"rules": rules, "seats": [{}, {}], "test": test})) == [
        pointer
    ]


@pytest.mark.parametrize(
    ("rules", "test"),
    [
        (QUICK, {}),
        (QUICK, {"home_open": ["green"], "position": {"red": [-2, 49, -1, -1]}}),
        (POINTS, {}),
        (QUICK | {"teams": True, "partner_plays_on": True}, {}),
        (POINTS | {"start_pieces": 0, "captured_to": "yard", "rounds": 0, "pieces": 1}, {}),
    ],
    ids=str,
)
def test_a_record_has_version_3_verifies_and_imports(api, rules, test):
    table = api.create(
        rules=rules, seats=[BOT] * 4, test=test | {"seed": "m", "manual_clock": True}
    )
    if table.game["status"] == "active":
        table.advance(1)
    record = table.record()
    assert (table.game["status"], record["format_version"]) == ("finished", 3)
    code, said = verify(record)
    assert (code, "Scores: red " in said) == (0, table.game["end_reason"] == "points")
    assert api.import_(record).game["seats"] == table.game["seats"]


def test_a_record_cannot_give_itself_a_head_start(api):
    record = api.create(rules=QUICK, seats=2).record()
    assert verify(record)[0] == 0
    assert "test game" in verify(record | {"home_open": ["red"]})[1]
    assert "[0, 0, -1, -1]" in verify(record | {"position": {"red": [0] * 4, "yellow": [0] * 4}})[1]


def test_each_mode_has_its_own_pool(stopped):
    modes = [{}, {"rules": QUICK}, {"rules": POINTS}, {"time_limit_seconds": 60}]
    modes += [{"time_limit_seconds": 61}, {"rules": POINTS | {"rounds": 12}}]
    tables = [stopped.seek(**mode).id for mode in modes]
    assert len(set(tables)) == len(modes)
    assert [stopped.seek(**mode).id for mode in modes] == tables


@pytest.mark.parametrize("seats", [2, 4], ids=["two", "teams"])
def test_a_tie_on_a_ladder_is_a_win_for_nobody_and_moves_no_equal_rating(
    parlour, monkeypatch, seats
):
    # Red wins the roll-off.
    monkeypatch.setattr("ludo.game.dice.derive_die", lambda _, number, __: 2 + (number == 1))
    rules = POINTS | {"pieces": 1, "teams": seats == 4}
    queue = {"seat_count": seats, "rules": rules, "ladder": "s1", "time_limit_seconds": 5}
    queue["clock"] = {"seconds": 60, "total_seconds": 60}
    parlour.set(queues={"ranked": queue})
    table = parlour.match(*(players := parlour.players(*"abcd"[:seats])))
    parlour.api.wait(5)
    assert len(table.play_out()["winners"]) == seats
    parlour.api.wait(0)
    results = [result for player in players for result in parlour.results(player)]
    facts = [
        (r["outcome"], r["won"], r["place"], r["end_reason"], r["rating_change"]) for r in results
    ]
    assert facts == [("tied", False, 1, "points", 0)] * seats


def test_a_ladder_ranks_by_score(parlour, monkeypatch):
    dice = (6, 1, 1, 2, 5, 3)  # the roll-off, and one round
    monkeypatch.setattr("ludo.game.dice.derive_die", lambda _, number, __: dice[number - 1])
    queue = {"seat_count": 3, "rules": POINTS | {"rounds": 1}, "ladder": "s1"}
    parlour.set(queues={"ranked": queue})
    parlour.match(*(players := parlour.players(*"abc"))).play_out()
    parlour.api.wait(0)
    assert [parlour.results(player)[0]["place"] for player in players] == [3, 1, 2]
    assert [row["name"] for row in parlour.ladder()] == ["b", "c", "a"]


def test_a_shared_win_pays_less_than_a_win_and_more_than_a_loss(parlour, monkeypatch):
    dice = (6, 1, 1, 1, 5, 5, 2, 1)  # the roll-off, and one round
    monkeypatch.setattr("ludo.game.dice.derive_die", lambda _, number, __: dice[number - 1])
    parlour.set(
        queues={"ranked": {"seat_count": 4, "rules": POINTS | {"rounds": 1}, "ladder": "s1"}}
    )
    parlour.match(*(players := parlour.players(*"abcd"))).play_out()
    parlour.api.wait(0)
    changes = [parlour.results(player)[0]["rating_change"] for player in players]
    assert changes == [69, 69, -10, -128]  # alone, first gains 88 and second 49


def analyse(api, **body):
    return api.post("/v1/analysis", {"color": "red", "die": 4} | body)


def test_an_analysis_knows_whose_path_is_open(api):
    asked = {"rules": QUICK, "position": {"red": [49, -1, -1, -1], "green": [-2, 0, -1, -1]}}
    [closed], [opened] = (
        ok(analyse(api, **asked, home_open=colors))["legal_moves"] for colors in ([], ["red"])
    )
    assert (closed["to"], opened["to"]) == (1, 53)
    assert closed["win_chance"] < 0.5 < opened["win_chance"]
    assert pointers(analyse(api, **asked, home_open=["blue"])) == ["#/home_open"]


def test_an_analysis_knows_how_much_of_the_game_is_left(api):
    asked = {"rules": POINTS, "position": {"red": [20, 8, 0, 0], "yellow": [8, 8, 0, 0]}}

    def chance(**when):
        return max(move["win_chance"] for move in ok(analyse(api, **asked, **when))["legal_moves"])

    assert chance() < chance(round=24) < chance(round=24, first_color="yellow") == 1
    assert pointers(analyse(api, **asked, round=25)) == ["#/round"]
    assert pointers(analyse(api, position=asked["position"], round=2)) == ["#/rules/rounds"]
