"""The track, the stars, the home paths and home."""

from functools import cache
from math import cos, pi, sin

from ludo.engine.board import Board
from ludo.engine.color import Color
from ludo.engine.grid import route_cells, track_cells
from ludo.pictures.layout import SIDE, cell_side, centre
from ludo.pictures.style import NIGHT, PAPER, RULING, STYLES, WHITE
from ludo.pictures.svg import Point, placed, points, square, tag

TILE = "#f0ece1"
STAR = points(
    (radius * sin(tip * pi / 5), 1 - radius * cos(tip * pi / 5))
    for tip, radius in enumerate((13, 6) * 5)
)
ARROW = "M-8 0h15M1-7l7 7l-7 7"
PADLOCK = tag("rect", x=-9, y=-3, width=18, height=14, rx=3, fill=WHITE) + tag(
    "path", d="M-5-3v-3a5 5 0 0 1 10 0v3", fill="none", stroke=WHITE, stroke_width=3
)


@cache
def draw_board(board: Board, safe_squares: bool, closed: tuple[Color, ...]) -> str:
    """Stars are left out where they protect nothing."""
    parts = [tag("rect", x=-5, y=-5, width=SIDE + 10, height=SIDE + 10, rx=17, fill=PAPER)]
    for number, cell in enumerate(track_cells(board)):
        is_star = safe_squares and number in board.stars
        star = tag("polygon", points=STAR, fill="#a79f8a") if is_star else ""
        parts.append(placed(centre(board, cell), _tile(board, RULING if star else TILE), star))
    return "".join(parts + [_home_path(board, color, color in closed) for color in board.colors])


def _home_path(board: Board, color: Color, is_closed: bool) -> str:
    style, turn = STYLES[color], 90 * color.arm
    route = [centre(board, cell) for cell in route_cells(board, color)]
    emblem = tag("path", d=style.shape, fill=style.pale, transform="scale(.42)")
    cells = [_tile(board, style.light) + emblem] * (board.arm_length - 1)
    if is_closed:
        cells = [tag("g", _tile(board, NIGHT), PADLOCK, data_closed=color)]
        cells += [_tile(board, style.pale)] * (board.arm_length - 2)
    base = 1.5 * cell_side(board) - 1
    home = points([(-base, 1 - base), (-1.5, 0), (-base, base - 1)])
    return "".join(
        [
            placed(route[0], _tile(board, style.main), _arrow(WHITE), turn=turn),
            placed(route[board.last_track], _arrow(style.main), turn=turn - 90 * is_closed),
            *map(placed, route[board.last_track + 1 : board.home], cells),
            placed(
                Point(SIDE / 2, SIDE / 2), tag("polygon", points=home, fill=style.main), turn=turn
            ),
        ]
    )


def _tile(board: Board, fill: str) -> str:
    return square(cell_side(board) - 3, rx=6, fill=fill)


def _arrow(stroke: str) -> str:
    return tag("path", d=ARROW, fill="none", stroke=stroke, stroke_width=3.5)
