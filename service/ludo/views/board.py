"""A board's geometry, for clients that draw their own."""

from ludo.engine.board import LAP, Board
from ludo.engine.color import Color
from ludo.engine.grid import Cell, grid_size, lap_cell, route_cells, track_cells, yard_cells
from ludo.views.json import Json, present


def board_json(board: Board) -> Json:
    starts = {square: color for color, square in board.starts.items()}
    return {
        "arm_length": board.arm_length,
        "grid_size": grid_size(board),
        "home": board.home,
        "track": [
            present(
                square=square, x=x, y=y, is_star=square in board.stars, start_of=starts.get(square)
            )
            for square, (x, y) in enumerate(track_cells(board))
        ],
        "colors": [_color_cells(board, color) for color in Color],
    }


def _color_cells(board: Board, color: Color) -> Json:
    return {
        "color": color,
        "yard": [cell._asdict() for cell in yard_cells(board, color)],
        "path": [_cell(board, color, *step) for step in enumerate(route_cells(board, color))],
        "lap": _cell(board, color, LAP, lap_cell(board, color)),
    }


def _cell(board: Board, color: Color, progress: int, cell: Cell) -> Json:
    square = board.square(color, progress)
    return present(progress=progress, zone=board.zone(progress), **cell._asdict(), square=square)
