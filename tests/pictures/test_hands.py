"""The caption under two dice and stacked sixes."""

from random import Random

import pytest

from ludo.engine.color import COLORS, Color
from ludo.engine.rules import DiceRule, Rules
from ludo.game.commands import Abort, MovePiece, Resign, Roll
from ludo.game.fold import apply, begin
from ludo.pictures.drawing import draw
from ludo.pictures.scene import scene_of
from tests.game.games import PureGame
from tests.pictures.reading import Picture
from tests.pictures.scenes import played, svg_of

TWO, STACKED = Rules(dice=DiceRule.TWO), Rules(dice=DiceRule.STACKED)
YARD, OUT, NEARLY_HOME = [-1] * 4, [1, 20, -1, -1], [54, -1, -1, -1]
DOUBLE_SIX = ([6, 6], (0, 6), (0, 6))


@pytest.mark.parametrize(
    ("rules", "red", "steps", "dice", "line"),
    [
        (TWO, OUT, [[6, 3]], [6, 3], "rolled 6 and 3"),
        (TWO, OUT, [([6, 3], (0, 6))], [-6, 3], "rolled 6 and 3, and has a 3 left"),
        (TWO, OUT, [([2, 2], (0, 2))], [-2, 2], "rolled 2 and 2, and has a 2 left"),
        (TWO, OUT, [([6, 3], (0, 3), (1, 6))], [-6, -3], "moved piece 2 by 6"),
        (TWO, YARD, [[2, 3]], [-2, -3], "rolled 2 and 3, and could not move"),
        (TWO, NEARLY_HOME, [([1, 5], 0)], [-1, -5], "rolled 1 and 5, and could not play a 5"),
        (TWO, NEARLY_HOME, [([2, 5], 0)], [-2, -5], "rolled 2 and 5, and could not play a 5"),
        (TWO, [54, 56, 56, 56], [([2, 5], 0)], [-2, -5], "rolled 2 and 5"),
        (
            TWO,
            OUT,
            [DOUBLE_SIX, DOUBLE_SIX, [6, 6]],
            [-6, -6],
            "rolled a third double 6 and lost the turn",
        ),
        (STACKED, OUT, [6], [6], "rolled 6 and rolls again before moving"),
        (STACKED, OUT, [6, 6], [6, 6], "rolled 6 and 6, and rolls again before moving"),
        (
            STACKED,
            OUT,
            [6, 6, (2, (0, 6))],
            [-6, 6, 2],
            "rolled 6, 6 and 2, and has a 6 and a 2 left",
        ),
        (STACKED, OUT, [6, 6, 6], [-6, -6, -6], "rolled a third 6 and lost the turn"),
        (STACKED, OUT, [6, (2, (0, 2), (0, 6))], [-6, -2], "moved piece 1 by 6"),
    ],
)
def test_the_caption_says_what_has_become_of_the_hand(rules, red, steps, dice, line):
    picture = Picture(svg_of(played({"red": red, "blue": YARD}, *steps, rules=rules)))
    assert (picture.dice, picture.news[-1]) == (dice, f"Red {line}")


def test_a_piece_with_two_moves_is_listed_once():
    picture = Picture(svg_of(played({"red": OUT, "blue": YARD}, [2, 3], rules=TWO)))
    assert picture.headline == "Red to move 1 or 2"


@pytest.mark.parametrize("command", [Abort(), Resign(Color.RED)])
def test_dice_that_were_left_in_hand_are_not_said_to_have_had_no_move(command):
    game = played({"red": OUT, "green": YARD, "blue": YARD}, ([2, 3], (0, 2)), rules=TWO)
    game.do(command)
    picture = Picture(svg_of(game))
    assert (picture.dice, picture.news[-1]) == ([-2, -3], "Red rolled 2 and 3")


@pytest.mark.parametrize("dice", [DiceRule.TWO, DiceRule.STACKED])
def test_the_bright_dice_are_the_hand_at_every_version(dice):
    rules = Rules(arms=5, dice=dice, pieces=2, pieces_to_win=1, yard_tries=3)
    pure, random = PureGame(rules, COLORS[2:5], seed="hands"), Random(1)
    while turn := pure.game.turn:
        move = turn.legal_moves and random.choice(turn.legal_moves)
        pure.do(MovePiece(None, move.piece, move.die) if move else Roll(None))
    game = begin(pure.log[0])
    for version, event in enumerate(pure.log[1:], 2):
        game = apply(game, event)
        picture = Picture(draw(scene_of(game, pure.log[:version], pure.name_at)))
        hand = game.turn.hand if game.turn and not game.turn.over else ()
        assert [face for face in picture.dice if face > 0] == list(hand)
