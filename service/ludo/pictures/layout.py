"""From the engine's cells to the drawing's units. Every board fills the same square."""

from math import dist, sqrt

from ludo.engine.board import YARD, Board
from ludo.engine.color import Color
from ludo.engine.grid import Cell, Corner, cell_of, cell_size, grid_size, is_square, yard_cells
from ludo.pictures.svg import Point

SIDE = 600
MARGIN = 20
WIDTH = SIDE + 2 * MARGIN
HEIGHT = 740  # without a legend
LEGEND_ROW = 68
SOCKET_SPREAD = 31  # from a square yard's centre, each way


def legend_height(board: Board) -> int:
    return 0 if is_square(board) else 2 * LEGEND_ROW + 4


def cell_side(board: Board) -> float:
    return SIDE * cell_size(board) / grid_size(board)


def tilt(cell: Cell) -> int:
    """The smallest turn that lines an upright square up with the cell, in degrees."""
    return (cell.angle + 45) % 90 - 45


def yard_side(board: Board) -> float:
    return board.arm_length * cell_side(board)


def centre(board: Board, cell: Cell) -> Point:
    unit = SIDE / grid_size(board)
    return Point((cell.x + 0.5) * unit, (cell.y + 0.5) * unit)


def corner(board: Board, at: Corner) -> Point:
    unit = SIDE / grid_size(board)
    return Point(at.x * unit, at.y * unit)


def yard_centre(board: Board, color: Color) -> Point:
    first, *_, opposite = (centre(board, cell) for cell in yard_cells(board, color))
    return Point((first.x + opposite.x) / 2, (first.y + opposite.y) / 2)


def yard_zoom(board: Board) -> float:
    """The size of what is in a yard, beside that in a square one."""
    if is_square(board):
        return 1
    first = centre(board, yard_cells(board, Color.RED)[0])
    return dist(first, yard_centre(board, Color.RED)) / sqrt(2) / SOCKET_SPREAD


def spot(board: Board, color: Color, piece: int, progress: int) -> Point:
    """A square yard's pieces keep the corners of their cells, but are spaced alike in both."""
    at = centre(board, cell_of(board, color, piece, progress))
    if progress != YARD or not is_square(board):
        return at
    middle = yard_centre(board, color)
    stretch = SOCKET_SPREAD / abs(at.x - middle.x)
    return Point(middle.x + (at.x - middle.x) * stretch, middle.y + (at.y - middle.y) * stretch)
