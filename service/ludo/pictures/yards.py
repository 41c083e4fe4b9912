"""The four yards, each with its player's name and standing."""

from functools import cache

from ludo.engine.board import YARD, Board
from ludo.engine.color import Color
from ludo.game.results import seat_places
from ludo.game.seats import Seat, SeatKind
from ludo.pictures import names
from ludo.pictures.direction import isolated
from ludo.pictures.layout import spot, yard_centre, yard_side
from ludo.pictures.runs import width
from ludo.pictures.scene import Scene
from ludo.pictures.style import GLOW, NIGHT, PAPER, STYLES
from ludo.pictures.svg import Point, placed, square, tag, text
from ludo.pictures.typesetting import is_in_main_font, typeset

PANEL = 138
NAME_ROOM = 200
LARGEST_NAME, SMALLEST_NAME = 23, 15
PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
CROWN = "M-34 22l-7-42l23 17l18-29l18 29l23-17l-7 42zM-33 30h66v7h-66z"


def draw_yards(scene: Scene) -> str:
    game, rules = scene.game, scene.game.match.rules
    parts = [
        _ground(rules.board, color, rules.pieces if color in game.colors else 0)
        for color in rules.board.colors
    ]
    return "".join(parts + [_labels(scene, seat) for seat in game.seats])


@cache
def _ground(board: Board, color: Color, pieces: int) -> str:
    """With no pieces, the yard of a colour that nobody plays."""
    style, middle = STYLES[color], yard_centre(board, color)
    ground = square(yard_side(board) - 4, rx=13, fill=style.main if pieces else style.pale)
    if not pieces:
        emblem = tag("path", d=style.shape, fill=style.light, transform="scale(2)")
        return placed(middle, ground, emblem)
    socket = tag("path", d=style.shape, fill=style.pale)
    return placed(middle, ground, square(PANEL, rx=22, fill=PAPER)) + "".join(
        placed(spot(board, color, piece, YARD), socket, scale=1.5) for piece in range(pieces)
    )


def _labels(scene: Scene, seat: Seat) -> str:
    board, style = scene.game.match.rules.board, STYLES[seat.color]
    band = (yard_side(board) - 4 + PANEL) / 4
    parts = [placed(Point(0, -band), _name(scene, seat.color))]
    if badge := _badge(scene, seat):
        wide = 15 * width(badge, scene.fonts) + 28
        parts += [
            tag("rect", x=-wide / 2, y=band - 15, width=wide, height=30, rx=15, fill=NIGHT),
            text(badge, 0, band, 15, GLOW),
        ]
    else:
        parts.append(text(_standing(scene, seat), 0, band, 14, style.ink))
    if seat.color in scene.first and not scene.game.match.is_playing(seat.color):
        crown = tag("path", d=CROWN, fill="#fbc02d", stroke="#946500", stroke_width=3)
        parts += [square(PANEL, rx=22, fill=PAPER), crown]
    if scene.game.match.keeps_score:
        parts.append(_score(scene, seat.color, band))
    return placed(yard_centre(board, seat.color), *parts, data_seat=seat.color)


def _score(scene: Scene, color: Color, band: float) -> str:
    """It fills a yard that no piece will come to, and otherwise stands beside the pieces."""
    match, style = scene.game.match, STYLES[color]
    score, at, ink, ground, scale = str(match.score(color)), Point(band, 0), style.ink, "", 0.9
    pieces = (*match.position.of(color), match.rules.progress_when_captured)
    if YARD not in pieces and color not in match.finished:
        at, ink, scale = Point(0, 0), style.dark, 2.4
        ground = square(PANEL, rx=22, fill=PAPER)
    figure = text(score, 0, -5, 20, ink) + text("points", 0, 13, 10, ink)
    return ground + placed(at, figure, scale=scale, data_score=f"{color} {score}")


def _name(scene: Scene, color: Color) -> str:
    name, fonts = scene.names[color], scene.fonts
    size = max(SMALLEST_NAME, min(LARGEST_NAME, NAME_ROOM // max(width(name, fonts), 1)))
    words = isolated(names.shortened(name, NAME_ROOM / size, fonts))
    label = typeset(scene, words, 0, 0, size, STYLES[color].ink, centred=True)
    if scene.png_fonts or is_in_main_font(name, fonts):
        return label
    # A viewer's fonts may be wider than ours, so a viewport of its own clips the name.
    left, wide = -NAME_ROOM / 2 - 10, NAME_ROOM + 20
    return tag("svg", label, x=left, y=-22, width=wide, height=44, viewBox=f"{left} -22 {wide} 44")


def _badge(scene: Scene, seat: Seat) -> str | None:
    if seat.color in scene.first:
        return "TIED" if scene.results[seat.color].tied else "WINNER"
    if scene.turn and scene.turn.color == seat.color:
        return "TO MOVE" if scene.movable else "TO ROLL"
    return None


def _standing(scene: Scene, seat: Seat) -> str:
    match, words = scene.game.match, [seat.color.value]
    if seat.color in match.resigned:
        words.append("resigned")
    elif place := seat_places(scene.game, scene.results).get(seat.color):
        words.append(PLACES[place])
    elif seat.invited:
        words.append("invited")
    elif seat.kind is SeatKind.BOT:
        words.append(f"{seat.level} bot" if seat.level else "bot")
    return " · ".join(words)
