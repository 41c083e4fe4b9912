from dataclasses import replace
from random import Random

import pytest

from ludo.bots import Level, choose
from ludo.bots.arena import Contest
from ludo.engine.rules import Blocks, Preset, Rules
from tests.engine.matches import handed_on, match_of, some_rules, some_seats

# Red's progress is the square's number. Green's is 13 less, and yellow's 26 less.
SENSE = {
    "takes a win over a capture": (
        Rules.resolve(pieces_to_win=1), {"red": [53, 7], "green": [49]}, 3, 53,
    ),
    "captures": (Rules(), {"red": [40, 15], "green": [5]}, 3, 15),
    "captures the piece that has come furthest": (
        Rules(), {"red": [28, 2], "yellow": [5, 31]}, 3, 2,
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
        Rules.resolve(teams=True), {"red": [28, 3], "yellow": [4], "green": [], "blue": []}, 4, 28,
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


def test_easy_picks_each_legal_move_equally_often():
    match = match_of(Rules(), red=[3, 9, 20], yellow=[]).roll(2)
    assert [choose(Level.EASY, match, luck).piece for luck in range(6)] == [0, 1, 2, 0, 1, 2]


def test_bots_finish_by_legal_moves_under_any_house_rules_and_resignations():
    random = Random(0)
    for _ in range(60):
        rules = some_rules(random)
        if random.random() < 0.7:  # or else few games would be the network's
            rules = replace(rules, safe_squares=rules.arm_length == 6, pieces_to_win=rules.pieces)
        levels = {c: random.choice([*Level, Level.HARD]) for c in some_seats(rules, random)}
        match = match_of(rules, **dict.fromkeys(levels, ()))
        while not match.winners():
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
    assert contest.wins(range(24))[0] > 14  # chance would give it 6
