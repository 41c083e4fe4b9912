"""Where things are on the board's grid, whose origin is top left.

Each arm is three cells wide, and stands on one side of a regular polygon. Green's points up. With
four arms a cell is one square of the grid. Others stand at angles, so their grid is finer.
"""

from functools import cache
from math import ceil, cos, pi, radians, sin, tan
from typing import NamedTuple

from ludo.engine.board import LAP, YARD, Board
from ludo.engine.color import Color

FINE_CELL = 100
HALF_ARM = 1.5  # of its width, in cells
YARD_PITCH = 0.4  # from a round yard's centre to its pieces each way, as a share of its radius


class Cell(NamedTuple):
    """Centred on that square of the grid."""

    x: int
    y: int
    angle: int  # its arm's: degrees clockwise from pointing right, to pointing at the centre


class Corner(NamedTuple):
    """The top left one of that square of the grid."""

    x: int
    y: int


def is_square(board: Board) -> bool:
    return board.arms == 4


def cell_size(board: Board) -> int:
    return 1 if is_square(board) else FINE_CELL


@cache
def grid_size(board: Board) -> int:
    """It is odd, so the board's centre is that of a square."""
    rim = (_turned(board, color, *point) for color in board.colors for point in _rim(board))
    return 2 * ceil(round(max(abs(each) for point in rim for each in point) - 0.5, 6)) + 1


def cell_of(board: Board, color: Color, piece: int, progress: int) -> Cell:
    if progress == YARD:
        return yard_cells(board, color)[piece]
    return lap_cell(board, color) if progress == LAP else route_cells(board, color)[progress]


def lap_cell(board: Board, color: Color) -> Cell:
    return track_cells(board)[board.starts[color] - 1]


@cache
def track_cells(board: Board) -> tuple[Cell, ...]:
    """By square. The track runs out along each arm, across its tip and back."""
    rows = _rows(board)
    places = [*((row, -1) for row in rows), (rows[-1], 0), *((row, 1) for row in reversed(rows))]
    cells = [_cell(board, color, *place) for color in board.colors for place in places]
    start = board.arm_length + 2
    return (*cells[start:], *cells[:start])


@cache
def route_cells(board: Board, color: Color) -> tuple[Cell, ...]:
    """By progress, from the start square to home."""
    squares = (board.square(color, progress) for progress in range(board.home))
    track = [track_cells(board)[square] for square in squares if square is not None]
    return (*track, *(_cell(board, color, row - 1, 0) for row in reversed(_rows(board))))


@cache
def yard_cells(board: Board, color: Color) -> tuple[Cell, ...]:
    """By piece: a square of four, in the middle of the largest circle that the yard holds."""
    if is_square(board):
        radius, pitch = board.arm_length / 2, (1 + board.arm_length % 2) / 2  # on whole cells
    else:
        slope = sin(pi / board.arms)
        radius = (_tip(board) * slope - HALF_ARM) / (1 + slope)
        pitch = YARD_PITCH * radius
    side = HALF_ARM + radius
    out, steps = side / tan(pi / board.arms), (pitch, -pitch)
    return tuple(_cell(board, color, out + a, side + b) for b in steps for a in steps)


@cache
def yard_outline(board: Board, color: Color) -> tuple[Corner, ...]:
    """All that lies between the colour's arm and the next, beginning at the innermost corner."""
    following = board.colors[(color.arm + 1) % board.arms]
    own = [(_base(board), HALF_ARM), (_tip(board), HALF_ARM), *_rim(board)]
    end = _corner(board, following, _tip(board), -HALF_ARM)
    return (*(_corner(board, color, *point) for point in own), end)


@cache
def home_outline(board: Board, color: Color) -> tuple[Corner, ...]:
    """The colour's part of the middle. Its third corner, the board's centre, is left out."""
    return tuple(_corner(board, color, _base(board), side) for side in (-HALF_ARM, HALF_ARM))


# From here on a place is in cells: so far out along a colour's arm, and so far to its yard's side.


def _base(board: Board) -> float:
    return HALF_ARM / tan(pi / board.arms)


def _tip(board: Board) -> float:
    return _base(board) + board.arm_length


def _rows(board: Board) -> list[float]:
    return [_base(board) + 0.5 + row for row in range(board.arm_length)]


def _rim(board: Board) -> list[tuple[float, float]]:
    """The board's corners behind a yard. It is a square, or has a side for each arm and yard."""
    tip, half_side = _tip(board), pi / (2 * board.arms)
    if is_square(board):
        return [(tip, tip)]
    reach = tip / cos(half_side)
    return [(reach * cos(n * half_side), reach * sin(n * half_side)) for n in (1, 3)]


def _angle(board: Board, color: Color) -> int:
    return (90 + (color.arm - 1) * 360 // board.arms) % 360


def _turned(board: Board, color: Color, out: float, side: float) -> tuple[float, float]:
    """From the board's centre, in squares of the grid."""
    angle, size = radians(_angle(board, color)), cell_size(board)
    x, y = side * sin(angle) - out * cos(angle), -side * cos(angle) - out * sin(angle)
    return size * x, size * y


def _cell(board: Board, color: Color, out: float, side: float) -> Cell:
    x, y = (grid_size(board) // 2 + round(each) for each in _turned(board, color, out, side))
    return Cell(x, y, _angle(board, color))


def _corner(board: Board, color: Color, out: float, side: float) -> Corner:
    # The first rounding drops the error that would tip a half either way.
    at = (round(grid_size(board) / 2 + each, 6) for each in _turned(board, color, out, side))
    return Corner(*map(round, at))
