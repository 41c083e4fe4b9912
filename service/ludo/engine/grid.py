"""Where things are on the board's grid. The origin is top left, in red's yard."""

from functools import cache
from typing import NamedTuple

from ludo.engine.board import LAP, YARD, Board
from ludo.engine.color import COLORS, Color


class Cell(NamedTuple):
    x: int
    y: int


def grid_size(board: Board) -> int:
    return 2 * board.arm_length + 3


def cell_of(board: Board, color: Color, piece: int, progress: int) -> Cell:
    if progress == YARD:
        return yard_cells(board, color)[piece]
    return lap_cell(board, color) if progress == LAP else route_cells(board, color)[progress]


def lap_cell(board: Board, color: Color) -> Cell:
    return track_cells(board)[board.starts[color] - 1]


@cache
def track_cells(board: Board) -> tuple[Cell, ...]:
    """By square."""
    arm = board.arm_length
    inwards = [Cell(x, arm) for x in range(1, arm)]
    outwards = [Cell(arm, y) for y in reversed(range(arm))]
    across = [Cell(arm + 1, 0), Cell(arm + 2, 0)]
    return tuple(
        _turned(board, color, cell) for color in COLORS for cell in inwards + outwards + across
    )


@cache
def route_cells(board: Board, color: Color) -> tuple[Cell, ...]:
    """By progress, from the start square to home."""
    arm = board.arm_length
    squares = (board.square(color, progress) for progress in range(board.home))
    track = [track_cells(board)[square] for square in squares if square is not None]
    return (*track, *(_turned(board, color, Cell(x, arm + 1)) for x in range(1, arm + 1)))


@cache
def yard_cells(board: Board, color: Color) -> tuple[Cell, ...]:
    """By piece: a square of four, centred in the yard."""
    near = (board.arm_length - 2) // 2
    far = board.arm_length - 1 - near
    return tuple(_turned(board, color, Cell(x, y)) for y in (near, far) for x in (near, far))


def _turned(board: Board, color: Color, cell: Cell) -> Cell:
    """A colour's counterpart of one of red's cells."""
    for _ in range(color.quarter):
        cell = Cell(grid_size(board) - 1 - cell.y, cell.x)
    return cell
