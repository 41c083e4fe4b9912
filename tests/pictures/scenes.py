"""Games to draw. `python -m tests.pictures.scenes > docs/board.svg` redraws the README's."""

from msgspec.structs import replace

from ludo.game.commands import MovePiece, Roll
from ludo.pictures.drawing import draw
from ludo.pictures.scene import scene_of
from tests.game.games import STANDARD, PureGame


def played(position, *steps, rules=STANDARD, names=()):
    """The seats are the position's colours. A step is a die, or a die and the piece to move."""
    steps = [step if isinstance(step, tuple) else (step,) for step in steps]
    pure = PureGame(rules, list(position), position=position, dice=[die for die, *_ in steps])
    for _, *pieces in steps:
        pure.do(Roll(pure.game.turn.color))
        for piece in pieces:
            pure.do(MovePiece(pure.game.turn.color, piece))
    named = [replace(seat, name=name) for seat, name in zip(pure.game.seats, names, strict=False)]
    pure.game = replace(pure.game, seats=(*named, *pure.game.seats[len(named) :]))
    return pure


def svg_of(pure, bundled_font_only=False):
    return draw(scene_of(pure.game, pure.log, bundled_font_only))


def showcase():
    position = {
        "red": [14, 30, -1, 56],
        "green": [6, 21, 53, -1],
        "yellow": [8, 18, 56, 56],
        "blue": [0, 10, 40, -1],
    }
    return played(position, (5, 0), 4, names=["Asha", "Ben", "Chidi", "Dana"])


def crowd(rules=STANDARD):
    """All sixteen pieces on one star."""
    board = rules.board
    star = min(board.stars)
    return played({c: [board.progress(c, star)] * 4 for c in board.starts}, 3, rules=rules)


if __name__ == "__main__":
    print(svg_of(showcase()))
