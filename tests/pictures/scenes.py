"""Games to draw. `python -m tests.pictures.scenes > docs/board.svg` redraws the README's."""

from pathlib import Path

from ludo.game.commands import MovePiece, Roll
from ludo.pictures.drawing import draw
from ludo.pictures.scene import scene_of
from tests.game.games import STANDARD, PureGame

# A script that is not bundled. Its source and licence are those in the fonts' LICENSE-Noto.
THAI_FONT = Path(__file__).with_name("NotoSansThai-Regular.ttf")


def played(position, *steps, rules=STANDARD, names=()):
    """The seats are the position's colours. A step is a roll, or a roll and the moves after it.

    A roll is a die or a list of two. A move is a piece, or a piece and its die.
    """
    steps = [step if isinstance(step, tuple) else (step,) for step in steps]
    dice = [die for roll, *_ in steps for die in (roll if isinstance(roll, list) else [roll])]
    pure = PureGame(rules, list(position), position=position, dice=dice)
    for _, *moves in steps:
        pure.do(Roll(pure.game.turn.color))
        for move in moves:
            pure.do(MovePiece(pure.game.turn.color, *move if isinstance(move, tuple) else [move]))
    pure.names = dict(enumerate(names))
    return pure


def svg_of(pure, png_fonts=None):
    return draw(scene_of(pure.game, pure.log, pure.name_at, png_fonts))


def named(name):
    """Red has the name, and is to roll."""
    return played({"red": [-1] * 4, "blue": [-1] * 4}, names=[name])


def showcase():
    position = {
        "red": [14, 30, -1, 56],
        "green": [6, 21, 53, -1],
        "yellow": [8, 18, 56, 56],
        "blue": [0, 10, 40, -1],
    }
    return played(position, (5, 0), 4, names=["Asha", "Ben", "Chidi", "Dana"])


def crowd(rules=STANDARD):
    """All the pieces on one star."""
    board = rules.board
    star = min(board.stars)
    return played({c: [board.progress(c, star)] * 4 for c in board.starts}, 3, rules=rules)


if __name__ == "__main__":
    print(svg_of(showcase()))
