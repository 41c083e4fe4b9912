"""Where the last piece to move came from, and whom it sent back."""

from math import cos, pi, sin

from ludo.engine.board import YARD
from ludo.pictures.layout import spot, yard_zoom
from ludo.pictures.scene import Scene
from ludo.pictures.style import NIGHT, PAPER, STYLES, WHITE
from ludo.pictures.svg import Point, placed, points, tag

BURST = points(
    (radius * sin(tip * pi / 12), radius * cos(tip * pi / 12))
    for tip, radius in enumerate((29, 20) * 12)
)
CROSS = tag("circle", r=10, fill=NIGHT, stroke=WHITE, stroke_width=2) + tag(
    "path", d="M-3.5-3.5l7 7m0-7l-7 7", stroke=WHITE, stroke_width=2.5
)


def draw_trail(scene: Scene) -> str:
    """Goes under the pieces."""
    if scene.moved is None:
        return ""
    color, move, board = scene.moved.color, scene.moved.move, scene.game.match.rules.board
    style = STYLES[color]
    steps = [spot(board, color, move.piece, progress) for progress in (move.origin, *move.path)]
    ghost = tag(
        "path", d=style.shape, fill=PAPER, stroke=style.dark, stroke_width=3, stroke_dasharray="3 6"
    )
    parts = [placed(steps[0], ghost, scale=1.2 * yard_zoom(board) if move.origin == YARD else 0.8)]
    if move.origin != YARD:  # a line from the yard would cross its labels
        line = points(steps)
        parts.insert(0, tag("polyline", points=line, stroke=style.dark, stroke_width=3.5))
        dot = tag("circle", r=5, fill=style.main, stroke=style.dark, stroke_width=2)
        parts += [placed(step, dot) for step in steps[1:-1]]
    if move.captures:
        burst = tag("polygon", points=BURST, fill="#ff9f43", stroke="#b34700", stroke_width=1.5)
        parts.append(placed(steps[-1], burst))
    return tag("g", *parts, fill="none", data_last_move=f"{color} {move.piece + 1}")


def draw_captures(scene: Scene) -> str:
    """Goes over the pieces."""
    match, parts = scene.game.match, []
    for color, piece in scene.moved.move.captures if scene.moved else ():
        if match.is_playing(color):
            x, y = spot(match.rules.board, color, piece, match.rules.progress_when_captured)
            parts.append(placed(Point(x + 18, y - 18), CROSS, data_captured=f"{color} {piece + 1}"))
    return "".join(parts)
