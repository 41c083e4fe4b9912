"""The numbered pieces, side by side where they share a cell."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import ceil, cos, radians, sin, sqrt
from typing import NamedTuple

from ludo.engine.board import YARD
from ludo.engine.color import Color
from ludo.engine.grid import cell_of
from ludo.pictures.layout import cell_side, spot, tilt, yard_zoom
from ludo.pictures.scene import Scene
from ludo.pictures.style import GLOW, NIGHT, SLATE, STYLES, WHITE
from ludo.pictures.svg import Point, placed, tag, text

CELL = 40  # the side of the cell that a piece is drawn for
YARD_SCALE = 1.25
# By a stack's columns: the step between pieces, and their scale. The widest overlap their
# neighbours' edges, which keeps their own numbers legible.
STACKS = {1: (0, 0.97), 2: (20, 0.6), 3: (16, 0.48), 4: (13.6, 0.42), 5: (13.6, 0.42)}


class PlacedPiece(NamedTuple):
    color: Color
    slot: int
    progress: int


def draw_pieces(scene: Scene) -> str:
    match = scene.game.match
    stacks: dict[Point, list[PlacedPiece]] = defaultdict(list)
    for color, pieces in match.position.seated():
        for index, progress in enumerate(pieces):
            if progress != YARD or match.is_playing(color):
                at = spot(match.rules.board, color, index, progress)
                stacks[at].append(PlacedPiece(color, index, progress))
    largest_first = sorted(stacks.items(), key=lambda stack: -len(stack[1]))
    return "".join(part for at, stack in largest_first for part in _stack(scene, at, stack))


@cache
def token(color: Color, index: int, *, movable: bool = False, small: bool = False) -> str:
    """A small one gives its rim's room to its number."""
    style = STYLES[color]

    if small:
        rims = [(NIGHT, 5.0)] if movable else [(WHITE, 6), (style.dark, 2)]
    else:
        rims = [(NIGHT, 14), (GLOW, 7)] if movable else [(style.dark, 6.5), (WHITE, 4)]
    layers = [tag("path", d=style.shape, stroke=paint, stroke_width=wide) for paint, wide in rims]
    face = tag("path", d=style.shape, fill=style.main)
    return "".join(layers) + face + text(str(index + 1), 0, 0, 25 if small else 20, style.ink)


def _stack(scene: Scene, at: Point, stack: list[PlacedPiece]) -> Iterator[str]:
    """Its rows are in line with its cell, and its pieces are upright."""
    board, columns = scene.game.match.rules.board, ceil(sqrt(len(stack)))
    rows = ceil(len(stack) / columns)
    turn, zoom = tilt(cell_of(board, *stack[0])), cell_side(board) / CELL
    if stack[0].progress == YARD:
        zoom = YARD_SCALE * yard_zoom(board)
    step, scale = (zoom * measure for measure in STACKS[columns])
    if columns > 1 and any(_is_movable(scene, piece) for piece in stack):
        yield _tray(at, turn, columns * step + 7, rows * step + 7, GLOW, NIGHT, 3)
    elif columns > 2:
        yield _tray(at, turn, columns * step + 3, rows * step + 3, WHITE, SLATE, 1)
    for place, piece in enumerate(stack):
        row, column = divmod(place, columns)
        in_row = min(columns, len(stack) - row * columns)
        x, y = _turned((column - (in_row - 1) / 2) * step, (row - (rows - 1) / 2) * step, turn)
        movable = _is_movable(scene, piece)
        yield placed(
            Point(at.x + x, at.y + y),
            token(piece.color, piece.slot, movable=movable, small=columns > 1),
            scale=scale,
            data_piece=f"{piece.color} {piece.slot + 1}{' movable' * movable}",
        )


def _turned(x: float, y: float, degrees: int) -> Point:
    angle = radians(degrees)
    return Point(x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle))


def _tray(
    at: Point, turn: int, width: float, height: float, fill: str, rim: str, rim_width: float
) -> str:
    box = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
    tray = tag("rect", **box, rx=8, fill=fill, stroke=rim, stroke_width=rim_width)
    return placed(at, tray, turn=turn)


def _is_movable(scene: Scene, piece: PlacedPiece) -> bool:
    return bool(scene.turn and scene.turn.color == piece.color and piece.slot in scene.movable)
