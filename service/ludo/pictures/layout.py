"""From the engine's cells to the drawing's units. Either board fills the same square."""

from ludo.engine.board import YARD, Board
from ludo.engine.color import Color
from ludo.engine.grid import Cell, cell_of, grid_size, yard_cells
from ludo.pictures.svg import Point

SIDE = 600
MARGIN = 20
WIDTH = SIDE + 2 * MARGIN
HEIGHT = 740
SOCKET_SPREAD = 31  # from a yard's centre, each way


def cell_side(board: Board) -> float:
    return SIDE / grid_size(board)


def yard_side(board: Board) -> float:
    return board.arm_length * cell_side(board)


def centre(board: Board, cell: Cell) -> Point:
    side = cell_side(board)
    return Point((cell.x + 0.5) * side, (cell.y + 0.5) * side)


def yard_centre(board: Board, color: Color) -> Point:
    first, *_, opposite = (centre(board, cell) for cell in yard_cells(board, color))
    return Point((first.x + opposite.x) / 2, (first.y + opposite.y) / 2)


def spot(board: Board, color: Color, piece: int, progress: int) -> Point:
    """A yard's pieces keep the corners of their cells, but are spaced alike on both boards."""
    at = centre(board, cell_of(board, color, piece, progress))
    if progress != YARD:
        return at
    middle = yard_centre(board, color)
    stretch = SOCKET_SPREAD / abs(at.x - middle.x)
    return Point(middle.x + (at.x - middle.x) * stretch, middle.y + (at.y - middle.y) * stretch)
