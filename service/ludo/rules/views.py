"""The presets and options, and a board's geometry for clients that draw their own."""

from ludo.engine import grid
from ludo.engine.board import LAP, Board
from ludo.engine.color import Color
from ludo.engine.rules import Rules
from ludo.schemas.json import Json, present
from ludo.schemas.rule_options import OPTIONS, PRESET_TEXTS, Option
from ludo.schemas.rules import rules_json


def board_json(board: Board) -> Json:
    starts = {square: color for color, square in board.starts.items()}
    return {
        "arms": board.arms,
        "arm_length": board.arm_length,
        "grid_size": grid.grid_size(board),
        "cell_size": grid.cell_size(board),
        "home": board.home,
        "track": [
            present(
                square=square,
                **cell._asdict(),
                is_star=square in board.stars,
                start_of=starts.get(square),
            )
            for square, cell in enumerate(grid.track_cells(board))
        ],
        "colors": [_color_cells(board, color) for color in board.colors],
    }


def _color_cells(board: Board, color: Color) -> Json:
    return {
        "color": color,
        "yard": [cell._asdict() for cell in grid.yard_cells(board, color)],
        "path": [_cell(board, color, *step) for step in enumerate(grid.route_cells(board, color))],
        "lap": _cell(board, color, LAP, grid.lap_cell(board, color)),
        "yard_outline": [corner._asdict() for corner in grid.yard_outline(board, color)],
        "home_outline": [corner._asdict() for corner in grid.home_outline(board, color)],
    }


def _cell(board: Board, color: Color, progress: int, cell: grid.Cell) -> Json:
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
    choices = [
        present(value=value, description=text, needs=(option.choice_needs or {}).get(value))
        for value, text in (option.choices or {}).items()
    ]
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
