"""A plate for each seat, in two rows under a round board, whose yards have no room for words."""

from math import ceil

from ludo.game.seats import Seat
from ludo.pictures.labels import name_label, score_fills_yard, score_label, standing_label
from ludo.pictures.layout import LEGEND_ROW, SIDE, legend_height
from ludo.pictures.scene import Scene
from ludo.pictures.style import STYLES
from ludo.pictures.svg import Point, placed, tag

TOP, GAP = SIDE + 16, 6
FULL_WIDTH = SIDE + 10 + GAP
HEIGHT = LEGEND_ROW - GAP
SHAPE_ROOM, SCORE_ROOM, PADDING = 38, 46, 8


def draw_legend(scene: Scene) -> str:
    if not legend_height(scene.game.match.rules.board):
        return ""
    seats, plates = scene.game.seats, []
    columns = ceil(len(seats) / 2)
    step = FULL_WIDTH / columns
    for row, in_row in enumerate((seats[:columns], seats[columns:])):
        for column, seat in enumerate(in_row):
            x = SIDE / 2 + (column - (len(in_row) - 1) / 2) * step
            at = Point(x, TOP + HEIGHT / 2 + row * LEGEND_ROW)
            plates.append(placed(at, _plate(scene, seat, step - GAP), data_seat=seat.color))
    return "".join(plates)


def _plate(scene: Scene, seat: Seat, width: float) -> str:
    """The words are centred between the shape and the score."""
    color, style, edge = seat.color, STYLES[seat.color], width / 2
    has_score = scene.game.match.keeps_score and not score_fills_yard(scene, color)
    left, right = SHAPE_ROOM - edge, edge - (SCORE_ROOM if has_score else PADDING)
    middle, room = (left + right) / 2, right - left
    parts = [
        tag("rect", x=-edge, y=-HEIGHT / 2, width=width, height=HEIGHT, rx=12, fill=style.main),
        placed(Point(20 - edge, 0), tag("path", d=style.shape, fill=style.ink), scale=0.75),
        placed(Point(middle, -14), name_label(scene, color, room)),
        placed(Point(middle, 15), standing_label(scene, seat, 0, room, badge_height=22)),
    ]
    if has_score:
        parts.append(score_label(scene, color, Point(edge - SCORE_ROOM / 2, 0), style.ink, 0.9))
    return "".join(parts)
