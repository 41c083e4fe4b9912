"""Whole games under every combination of options, in step with the model."""

from random import Random

import pytest

from ludo.engine.color import COLORS
from ludo.engine.position import set_up
from tests.engine.matches import every_ruleset, handed_on, match_of
from tests.engine.model import FIGURES, Model

# Rich in sixes, so that runs of them are common.
LOADED_DIE = (1, 2, 3, 4, 5, 6, 6, 6)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("arm", FIGURES)
def test_the_engine_plays_as_the_model_does(arm, seats):
    random = Random(f"{arm} {seats}")
    for rules in every_ruleset(arm):
        match = match_of(rules, **{color: [] for color in random.sample(COLORS, seats)})
        model = Model(rules, dict(match.position.seated()), match.turn.color)
        while not model.winner:
            assert (match.turn.color, match.winners()) == (model.color, ()), match
            match = play_a_roll(match, model, random)
        assert match.winners() == (model.winner,), match


def play_a_roll(match, model, random):
    die = random.choice(LOADED_DIE)
    match = match.roll(die)
    assert [move.piece for move in match.turn.legal_moves] == model.roll(die), match
    if match.turn.legal_moves:
        move = random.choice(match.turn.legal_moves)
        match = match.move(move)
        model.move(move.piece)
        assert {color: list(at) for color, at in match.position.seated()} == model.pieces, match
        if not model.winner:
            # Whatever play can reach, a test game can be set up in.
            assert set_up(match.rules, model.pieces, model.pieces) == match.position
    return handed_on(match)
