import pytest

from ludo.game.commands import Roll
from tests.game.games import PureGame, story


@pytest.mark.parametrize(
    ("red", "die", "after", "then"),
    [
        pytest.param([-1, 4, -1, -1], 3, (-1, 7, -1, -1), ["turn_started yellow"], id="one piece"),
        pytest.param([55, 4, 4, -1], 3, (55, 7, 4, -1), ["turn_started yellow"], id="one spot"),
        pytest.param([-1, -1, -1, -1], 6, (0, -1, -1, -1), [], id="the extra roll is left"),
        pytest.param(
            [56, 56, 56, 54], 2, (56,) * 4, ["seat_finished red", "game_finished"], id="a win"
        ),
    ],
)
def test_a_forced_move_is_played_with_the_roll(red, die, after, then):
    table = PureGame(auto_move=True, dice=[die, 1], position={"red": red})
    assert story(table.do(Roll(None))) == [f"rolled red {die}", "moved red", *then]
    assert table.game.match.position.red == after


@pytest.mark.parametrize(
    ("auto_move", "red", "die"),
    [(True, [4, 5, -1, -1], 3), (True, [4, -1, -1, -1], 6), (False, [4, -1, -1, -1], 3)],
)
def test_otherwise_the_player_moves(auto_move, red, die):
    table = PureGame(auto_move=auto_move, dice=[die], position={"red": red})
    assert story(table.do(Roll(None))) == [f"rolled red {die}"]
    assert table.game.turn.hand == (die,)
