from itertools import combinations

import pytest

from ludo.engine.color import Color
from ludo.engine.position import ImpossiblePosition, Position, set_up
from ludo.engine.rules import Preset, Rules
from tests.engine.matches import match_of
from tests.engine.model import FIGURES

STANDARD, BEADS = Rules(), Rules.resolve(Preset.BEADS)
SEATS = (Color.RED, Color.GREEN)


def test_seats_left_out_are_in_the_yard_and_other_colours_have_no_pieces():
    position = set_up(BEADS, SEATS, {Color.GREEN: [47, 47, -1, -1]})
    assert position == Position(red=(-1, -1, -1, -1), green=(47, 47, -1, -1))


@pytest.mark.parametrize(
    ("rules", "color", "pieces", "reason"),
    [
        (STANDARD, "red", [], "needs 4 pieces, not 0"),
        (STANDARD, "red", [1, 2, 3], "needs 4 pieces, not 3"),
        (STANDARD, "green", [1, 2, 3, 4, 5], "needs 4 pieces, not 5"),
        (STANDARD, "red", [-3, 0, 0, 0], "not -3"),
        (STANDARD, "red", [-2, 0, 0, 0], "-2 without capture_to_go_home"),
        (STANDARD, "red", [0, 0, 0, 57], "to 56 .* not 57"),
        (Rules(arms=5), "red", [0, 0, 0, 70], "to 69 .* not 70"),
        (Rules(arms=6), "green", [82, 82, 82, 82], "already finished"),
        (BEADS, "red", [0, 1, 2, 48], "to 47 .* not 48"),
        (STANDARD, "green", [56, 56, 56, 56], "already finished"),
        (BEADS, "green", [47, 47, 47, 47], "already finished"),
        (Rules.resolve(pieces=2), "red", [1, 2, 3, 4], "needs 2 pieces, not 4"),
        (Rules.resolve(pieces_to_win=2), "red", [56, 3, 56, -1], "already finished"),
        (BEADS, "red", [0, 0, -1, -1], "two pieces at 0"),
        (BEADS, "red", [46, 3, 46, -1], "two pieces at 46"),
        (STANDARD, "blue", [-1, -1, -1, -1], "blue has no seat"),
    ],
)
def test_impossible_pieces_are_refused_with_the_reason(rules, color, pieces, reason):
    with pytest.raises(ImpossiblePosition, match=reason) as refusal:
        set_up(rules, SEATS, {Color(color): pieces})
    assert refusal.value.color == color


@pytest.mark.parametrize("safe_squares", [True, False])
@pytest.mark.parametrize(("arms", "arm"), FIGURES)
def test_rivals_may_stand_together_only_on_safe_squares(arms, arm, safe_squares):
    rules = Rules(arms=arms, arm_length=arm, safe_squares=safe_squares)
    figures = FIGURES[arms, arm]
    for one, other in combinations(rules.board.colors, 2):
        ones, others = figures.route(one), figures.route(other)
        for square in ones.keys() & others.keys():
            pieces = {one: [ones[square]], other: [others[square]]}
            if safe_squares and square in figures.starts + figures.stars:
                assert match_of(rules, **pieces).position.of(other)[0] == others[square]
            else:
                with pytest.raises(ImpossiblePosition, match=f"share square {square},"):
                    match_of(rules, **pieces)


@pytest.mark.parametrize("safe_squares", [True, False])
def test_partners_may_stand_together_only_if_own_pieces_share(safe_squares):
    on_a_star = {"red": [34], "green": [], "yellow": [8], "blue": []}
    options = {"teams": True, "safe_squares": safe_squares}
    assert match_of(Rules.resolve(**options), **on_a_star).position.yellow[0] == 8
    with pytest.raises(ImpossiblePosition, match="square 34, but own_pieces_share is false"):
        match_of(Rules.resolve(**options, own_pieces_share=False), **on_a_star)
