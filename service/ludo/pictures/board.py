"""The track, the stars, the home paths and home."""

from functools import cache
from math import cos, dist, pi, sin

from ludo.engine.board import Board
from ludo.engine.color import Color
from ludo.engine.grid import Cell, home_outline, is_square, route_cells, track_cells, yard_outline
from ludo.pictures.layout import SIDE, cell_side, centre, corner, tilt
from ludo.pictures.style import NIGHT, PAPER, RULING, STYLES, WHITE
from ludo.pictures.svg import Point, placed, points, square, tag

CENTRE = Point(SIDE / 2, SIDE / 2)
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
    parts = [_paper(board)]
    for number, cell in enumerate(track_cells(board)):
        is_star = safe_squares and number in board.stars
        star = tag("polygon", points=STAR, fill="#a79f8a") if is_star else ""
        tile = _tile(board, cell, RULING if star else TILE)
        parts.append(placed(centre(board, cell), tile, star))
    return "".join(parts + [_home_path(board, color, color in closed) for color in board.colors])


def _paper(board: Board) -> str:
    if is_square(board):
        return tag("rect", x=-5, y=-5, width=SIDE + 10, height=SIDE + 10, rx=17, fill=PAPER)
    rim = (corner(board, at) for color in board.colors for at in yard_outline(board, color)[1:])
    return tag("polygon", points=points(rim), fill=PAPER, stroke=PAPER, stroke_width=10)


def _home_path(board: Board, color: Color, is_closed: bool) -> str:
    style, start = STYLES[color], route_cells(board, color)[0]
    turn = start.angle  # all these cells are on the colour's own arm
    route = [centre(board, cell) for cell in route_cells(board, color)]
    emblem = tag("path", d=style.shape, fill=style.pale, transform="scale(.42)")
    cells = [_tile(board, start, style.light) + emblem] * (board.arm_length - 1)
    if is_closed:
        cells = [tag("g", _tile(board, start, NIGHT), PADLOCK, data_closed=color)]
        cells += [_tile(board, start, style.pale)] * (board.arm_length - 2)
    return "".join(
        [
            placed(route[0], _square(board, style.main), _arrow(WHITE), turn=turn),
            placed(route[board.last_track], _arrow(style.main), turn=turn - 90 * is_closed),
            *map(placed, route[board.last_track + 1 : board.home], cells),
            placed(CENTRE, _home(board, color), turn=turn),
        ]
    )


def _home(board: Board, color: Color) -> str:
    """It points right, and is a little smaller than its outline, to leave a gap all round."""
    one, other = (corner(board, at) for at in home_outline(board, color))
    depth = dist(CENTRE, ((one.x + other.x) / 2, (one.y + other.y) / 2)) - 1
    half = dist(one, other) / 2 - 2
    corners = points([(-depth, -half), (-1.5, 0), (-depth, half)])
    return tag("polygon", points=corners, fill=STYLES[color].main)


def _tile(board: Board, cell: Cell, fill: str) -> str:
    """Only the tile is turned, so that what is drawn on it stays upright."""
    tile = _square(board, fill)
    return placed(Point(0, 0), tile, turn=tilt(cell)) if tilt(cell) else tile


def _square(board: Board, fill: str) -> str:
    return square(cell_side(board) - 3, rx=6, fill=fill)


def _arrow(stroke: str) -> str:
    return tag("path", d=ARROW, fill="none", stroke=stroke, stroke_width=3.5)
