"""Whole games under random rules, with resignations at any moment, in step with the model."""

from random import Random

import pytest

from ludo.engine.position import set_up
from tests.engine.matches import handed_on, opening_of, rolled, some_rules, some_seats
from tests.engine.model import Model

# Rich in sixes, so that runs of them are common.
LOADED_DIE = (1, 2, 3, 4, 5, 6, 6, 6)
MOST_STEPS = 40_000


@pytest.mark.parametrize("seed", range(400))
def test_the_engine_plays_as_the_model_does_and_the_game_ends(seed):
    random = Random(seed)
    rules = some_rules(random)
    seats = some_seats(rules, random)
    match, model = opening_of(rules, seats), Model(rules, seats)
    if is_timed := random.random() < 0.2:
        match = match._replace(is_timed=True, round=None).start_turn(seats[0])
    resignations = random.choice([0, 0.002, 0.01])
    for _ in range(MOST_STEPS):
        if is_timed and random.random() < 0.003:
            match, model.last_round = match.call_last_round(), model.round
        elif random.random() < resignations:
            color = random.choice([color for color in seats if color in model.playing])
            match = match.resign(color)
            model.resign(color)
        else:
            match = roll_or_move(match, model, random)
        assert {color: list(at) for color, at in match.position.seated()} == model.pieces, match
        assert (set(match.winners()), match.places()) == (model.winners, model.places), match
        assert [match.score(c) for c in seats] == [model.score(c) for c in seats], match
        assert {c for c in seats if not match.is_home_open(c)} == model.closed, match
        if model.winners:
            return
        match = handed_on(match)
        check_turn(match, model)
    pytest.fail(f"The game goes on: {match}")


def roll_or_move(match, model, random):
    if not match.turn.legal_moves:
        dice = some_dice(match.rules, random)
        model.roll(*dice)
        return rolled(match, *dice)
    move = random.choice(match.turn.legal_moves)
    assert move.extra_roll == model.move(move.piece, match.turn.die_of(move)), match
    match = match.move(move)
    # Wherever play can take the seats still playing, a test game can be set up.
    playing = {color: match.position.of(color) for color in model.playing}
    assert dict(set_up(match.rules, playing, playing).seated()) == playing
    return match


def some_dice(rules, random):
    if rules.dice != "two":
        return [random.choice(LOADED_DIE)]
    return [6, 6] if random.random() < 0.25 else random.choices(LOADED_DIE, k=2)


def check_turn(match, model):
    turn = match.turn
    assert not match.keeps_score or match.round.number == model.round, match
    assert (turn.color, turn.tries) == (model.color, model.tries_left()), match
    assert list(turn.hand) == model.hand, match
    offered = [((move.piece, turn.die_of(move)), list(move.path)) for move in turn.legal_moves]
    assert sorted(offered) == sorted(model.movable().items()), match
