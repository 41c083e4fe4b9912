from dataclasses import replace
from random import Random

import pytest

from ludo.engine.color import COLORS
from ludo.engine.rules import Opening
from ludo.game.commands import Abort, MovePiece, Resign, Roll
from ludo.game.fold import replay
from tests.engine.matches import every_ruleset
from tests.game.games import PureGame

RULESETS = [*every_ruleset(5), *every_ruleset(6)]


def some_command(game, random):
    if random.random() < 0.0005:
        return Abort()
    if random.random() < 0.002:
        return Resign(random.choice([c for c in game.colors if game.match.is_playing(c)]))
    if game.turn.legal_moves:
        return MovePiece(game.turn.color, random.choice(game.turn.legal_moves).piece)
    return Roll(game.turn.color, random.choice([None, "pepper"]))


@pytest.mark.parametrize("seed", range(30))
def test_the_log_alone_gives_the_game_as_it_stood_after_any_action(seed):
    random = Random(seed)
    rules = replace(random.choice(RULESETS), opening=random.choice(list(Opening)))
    seats = random.sample(COLORS, random.randint(2, 4))
    table = PureGame(rules, seats, auto_move=random.random() < 0.5, seed=str(seed))
    states = [table.game]
    while not table.game.is_over:
        table.do(some_command(table.game, random))
        states.append(table.game)
    assert table.game.version == len(table.log)
    for state in [states[0], *random.choices(states, k=3), states[-1]]:
        assert replay(table.log[: state.version]) == state


def test_a_log_must_begin_at_the_creation():
    with pytest.raises(ValueError, match="game_created"):
        replay(PureGame().log[1:])
