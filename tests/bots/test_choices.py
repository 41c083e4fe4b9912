from random import Random

import pytest

from ludo.bots import Level, choose, horizon
from ludo.bots.arena import Contest, tally
from ludo.engine.color import Color
from ludo.engine.round import Round
from ludo.engine.rules import Blocks, DiceRule, Preset, Rules
from tests.engine.matches import handed_on, match_of, opening_of, rolled, some_rules, some_seats

QUICK, POINTS = Rules.resolve(Preset.QUICK), Rules.resolve(Preset.POINTS)
# Red's progress is the square's number. Green's is 13 less, and yellow's 26 less.
SENSE = {
    "takes a win over a capture": (
        Rules.resolve(pieces_to_win=1), {"red": [53, 7], "green": [49]}, 3, 53,
    ),
    "captures": (Rules(), {"red": [40, 15], "green": [5]}, 3, 15),
    "captures the piece that has come furthest": (
        Rules(), {"red": [28, 19, 56, 56], "yellow": [5, 48, 56, 56]}, 3, 19,
    ),
    "captures under beads": (
        Rules.resolve(Preset.BEADS), {"red": [3, 12], "yellow": [37]}, 3, 12,
    ),
    "escapes a piece just behind it": (Rules(), {"red": [30, 18], "green": [3]}, 5, 18),
    "stays on a safe square with a rival behind": (
        Rules(), {"red": [34, 3], "yellow": [6]}, 2, 3,
    ),
    "does not step in front of a rival": (Rules(), {"red": [28, 3], "yellow": [4]}, 4, 3),
    "enters on a six": (Rules(), {"red": [10], "yellow": []}, 6, -1),
    "leaves the track before tidying its home path": (
        Rules(), {"red": [52, 49], "yellow": []}, 3, 49,
    ),
    "keeps a block together under threat": (
        Rules.resolve(blocks=Blocks.SHIELD), {"red": [30, 30, 3], "yellow": [2]}, 2, 3,
    ),
    "does not fear its partner": (
        Rules.resolve(teams=True),
        {"red": [28, 14], "yellow": [3, 4, 5], "green": [2, 3, 4], "blue": []}, 4, 28,
    ),
    "captures to open its home path": (QUICK, {"red": [44, 2], "yellow": [31, 0]}, 3, 2),
    "does not run past its closed home path": (QUICK, {"red": [47, 8], "yellow": [0, 0]}, 5, 8),
    "captures by going round again": (QUICK, {"red": [49, 20], "yellow": [27, 0]}, 4, 49),
    "gets home for the points": (
        Rules.resolve(Preset.POINTS, rounds=2),
        {"red": [53, 5, 0, 0], "yellow": [21, 21, 34, 8]}, 3, 53,
    ),
    "takes the most points off a rival": (
        POINTS, {"red": [2, 28, 0, 0], "yellow": [31, 5, 0, 0]}, 3, 2,
    ),
}  # fmt: skip


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize("case", SENSE)
def test_a_level_has_sense(case, level):
    rules, pieces, die, origin = SENSE[case]
    for red in (pieces["red"], pieces["red"][::-1]):  # so that no tie passes for a choice
        match = match_of(rules, **pieces | {"red": red}).roll(die)
        assert len({move.origin for move in match.turn.legal_moves}) > 1
        assert choose(level, match, 0).origin == origin


TWO, STACKED = Rules(dice=DiceRule.TWO), Rules(dice=DiceRule.STACKED)
# Each ends with the progress that the hand should reach, and that none of its dice reaches alone.
WHOLE_HANDS = {
    "captures with both dice": (TWO, {"red": [22, 3], "green": [16]}, (3, 4), 29),
    "enters and captures": (TWO, {"red": [34], "green": [43]}, (6, 4), 4),
    "wins with both dice": (
        Rules.resolve(dice="two", pieces_to_win=1), {"red": [49, 20], "green": [9]}, (2, 5), 56,
    ),
    "captures with a stack": (STACKED, {"red": [15, 34], "green": [17]}, (6, 6, 3), 30),
    "captures with both dice on six arms": (
        Rules(arms=6, dice=DiceRule.TWO), {"red": [48, 3], "blue": [16]}, (3, 4), 55,
    ),
}  # fmt: skip


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize("case", WHOLE_HANDS)
def test_a_level_weighs_the_whole_hand(case, level):
    rules, pieces, dice, target = WHOLE_HANDS[case]
    for red in (pieces["red"], pieces["red"][::-1]):
        match = rolled(match_of(rules, **pieces | {"red": red}), *dice)
        assert target not in [move.target for move in match.turn.legal_moves]
        while match.turn.legal_moves:
            match = match.move(choose(level, match, 0))
        assert target in match.position.red


def test_medium_stays_behind_a_rival_only_while_its_home_path_is_closed():
    """Green has just left a star, and red's piece on that star can wait for it or run on."""
    pieces = {"red": [34, 3], "green": [23, 0]}
    origins = [
        choose(Level.MEDIUM, match_of(QUICK, home_open, **pieces).roll(5), 0).origin
        for home_open in ([], ["red"])
    ]
    assert origins == [3, 34]


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_a_partner_does_not_finish_if_its_other_pieces_are_worth_more(level):
    def origin(**limit):
        rules = Rules.resolve(teams=True, pieces_to_win=1, **limit)
        pieces = {"red": [55, 45, 44, 43], "green": [53, 52, 51], "yellow": [], "blue": []}
        return choose(level, match_of(rules, **pieces).roll(1), 0).origin

    assert origin() == 55 != origin(rounds=1)


def test_medium_runs_any_risk_once_its_rival_has_had_its_last_turn():
    """The piece on the star can capture, and would then stand just ahead of three rivals."""
    pieces = {"red": [47, 10, 0, 0], "yellow": [0, 0, 0, 0], "blue": [8, 8, 8, 9]}
    match = match_of(POINTS, **pieces).roll(1)
    last = match._replace(round=Round(24, Color.YELLOW, Color.RED, is_last=True))
    assert choose(Level.MEDIUM, last, 0).origin == 47 != choose(Level.MEDIUM, match, 0).origin


@pytest.mark.parametrize(
    ("rounds", "elapsed", "left"), [(0, 10, 9), (0, 200, 0), (0, 0, 99), (4, 10, 3)]
)
def test_a_timed_game_is_taken_to_go_on_at_its_pace(rounds, elapsed, left):
    match = opening_of(Rules(rounds=rounds), ["red", "blue"])
    timed = match._replace(is_timed=True, round=None).start_turn(Color.RED)
    assert horizon.rounds_left(horizon.with_limit_by_pace(timed, elapsed, limit_ms=100)) == left


def test_easy_picks_each_legal_move_equally_often():
    match = match_of(Rules(), red=[3, 9, 20], yellow=[]).roll(2)
    assert [choose(Level.EASY, match, luck).piece for luck in range(6)] == [0, 1, 2, 0, 1, 2]


def test_bots_finish_by_legal_moves_under_any_house_rules_and_resignations():
    random = Random(0)
    for _ in range(80):
        rules = some_rules(random)
        levels = {c: random.choice([*Level, Level.HARD]) for c in some_seats(rules, random)}
        match = opening_of(rules, levels)
        while not match.winners():
            if not match.turn.legal_moves:
                match = handed_on(match).roll(random.randint(1, 6))
            if random.random() < 0.002:
                match = match.resign(random.choice(list(filter(match.is_playing, levels))))
            if match.turn.legal_moves and not match.winners():
                move = choose(levels[match.turn.color], match, random.getrandbits(32))
                assert move in match.turn.legal_moves
                match = match.move(move)
        assert set(match.winners()) <= set(levels)


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_a_level_wins_most_games_against_three_easy(level):
    contest = Contest(Rules(), [level, *[Level.EASY] * 3], seed=0)
    assert tally(0, contest.endings(range(24))).wins > 14  # chance would give it 6


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize("rules", [QUICK, POINTS], ids=["quick", "points"])
def test_a_level_wins_most_short_games_against_easy(level, rules):
    endings = Contest(rules, [level, Level.EASY], seed=0).endings(range(60))
    assert tally(0, endings).wins > 40


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
@pytest.mark.parametrize(
    ("options", "seats"),
    [
        ({"arms": 6}, 6),
        ({"arms": 5, "arm_length": 5}, 5),
        ({"dice": "two"}, 4),
        ({"dice": "stacked"}, 4),
    ],
    ids=str,
)
def test_a_level_wins_most_games_on_more_arms_and_with_more_dice(level, options, seats):
    rules = Rules.resolve(Preset.QUICK, **options)
    endings = Contest(rules, [level, *[Level.EASY] * (seats - 1)], seed=0).endings(range(24))
    assert tally(0, endings).wins > 12  # chance would give it 4 to 6
