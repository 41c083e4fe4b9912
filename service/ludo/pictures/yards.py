"""The yards. A square one has room for its player's name and standing."""

from functools import cache

from ludo.engine.board import YARD, Board
from ludo.engine.color import Color
from ludo.engine.grid import is_square, yard_outline
from ludo.game.seats import Seat
from ludo.pictures.labels import name_label, score_fills_yard, score_label, standing_label
from ludo.pictures.layout import corner, spot, yard_centre, yard_side, yard_zoom
from ludo.pictures.scene import Scene
from ludo.pictures.style import PAPER, STYLES
from ludo.pictures.svg import Point, placed, points, square, tag

PANEL, ROUND_PANEL = 138, 144  # across
LABEL_ROOM = 200
CROWN = "M-34 22l-7-42l23 17l18-29l18 29l23-17l-7 42zM-33 30h66v7h-66z"


def draw_yards(scene: Scene) -> str:
    game, rules = scene.game, scene.game.match.rules
    parts = [
        _ground(rules.board, color, rules.pieces if color in game.colors else 0)
        for color in rules.board.colors
    ]
    return "".join(parts + [_marks(scene, seat) for seat in game.seats])


@cache
def _ground(board: Board, color: Color, pieces: int) -> str:
    """With no pieces, the yard of a colour that nobody plays."""
    style, middle, zoom = STYLES[color], yard_centre(board, color), yard_zoom(board)
    ground = _outline(board, color, style.main if pieces else style.pale)
    if not pieces:
        emblem = tag("path", d=style.shape, fill=style.light, transform="scale(2)")
        return placed(middle, ground, emblem)
    socket = tag("path", d=style.shape, fill=style.pale)
    return placed(middle, ground, _panel(board)) + "".join(
        placed(spot(board, color, piece, YARD), socket, scale=1.5 * zoom) for piece in range(pieces)
    )


def _outline(board: Board, color: Color, fill: str) -> str:
    if is_square(board):
        return square(yard_side(board) - 4, rx=13, fill=fill)
    middle = yard_centre(board, color)
    corners = (corner(board, each) for each in yard_outline(board, color))
    outline = points((x - middle.x, y - middle.y) for x, y in corners)
    return tag("polygon", points=outline, fill=fill, stroke=PAPER, stroke_width=4)


def _panel(board: Board) -> str:
    if is_square(board):
        return square(PANEL, rx=22, fill=PAPER)
    return tag("circle", r=ROUND_PANEL / 2 * yard_zoom(board), fill=PAPER)


def _marks(scene: Scene, seat: Seat) -> str:
    match, color, style = scene.game.match, seat.color, STYLES[seat.color]
    board, origin = match.rules.board, Point(0, 0)
    middle, zoom, inside = yard_centre(board, color), yard_zoom(board), ""
    fills_yard = match.keeps_score and score_fills_yard(scene, color)
    if fills_yard:
        inside = _panel(board) + score_label(scene, color, origin, style.dark, 2.4 * zoom)
    elif color in scene.first and not match.is_playing(color):
        crown = tag("path", d=CROWN, fill="#fbc02d", stroke="#946500", stroke_width=3)
        inside = _panel(board) + crown
    if not is_square(board):
        return inside and placed(middle, inside)
    band = (yard_side(board) - 4 + PANEL) / 4
    name = placed(Point(0, -band), name_label(scene, color, LABEL_ROOM))
    parts = [name, standing_label(scene, seat, band, LABEL_ROOM, badge_height=30), inside]
    if match.keeps_score and not fills_yard:
        parts.append(score_label(scene, color, Point(band, 0), style.ink, 0.9))
    return placed(middle, *parts, data_seat=color)
