"""The presets and options, and a board's geometry for clients that draw their own."""

from ludo.engine.board import LAP, Board
from ludo.engine.color import Color
from ludo.engine.grid import Cell, grid_size, lap_cell, route_cells, track_cells, yard_cells
from ludo.engine.rules import Rules
from ludo.schemas.json import Json, present
from ludo.schemas.rule_options import OPTIONS, PRESET_TEXTS, Option
from ludo.schemas.rules import rules_json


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


def rulesets_json() -> Json:
    return {
        "presets": [
            {
                "name": preset,
                "title": title,
                "description": description,
                "rules": rules_json(Rules.resolve(preset)),
            }
            for preset, (title, description) in PRESET_TEXTS.items()
        ],
        "options": [_option(option) for option in OPTIONS],
    }


def _option(option: Option) -> Json:
    choices = [{"value": v, "description": text} for v, text in (option.choices or {}).items()]
    return present(
        name=option.name,
        title=option.title,
        description=option.description,
        type=option.type,
        numbers=list(option.numbers) or None,
        minimum=option.bounds and option.bounds[0],
        maximum=option.bounds and option.bounds[1],
        choices=choices or None,
        needs=option.needs,
    )
