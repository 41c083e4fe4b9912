"""What is written about a seat, in its yard or in the legend: its name, standing and score."""

from ludo.engine.board import YARD
from ludo.engine.color import Color
from ludo.game.results import seat_places
from ludo.game.seats import Seat, SeatKind
from ludo.pictures import names
from ludo.pictures.direction import isolated
from ludo.pictures.runs import width
from ludo.pictures.scene import Scene
from ludo.pictures.style import GLOW, NIGHT, STYLES
from ludo.pictures.svg import Point, placed, tag, text
from ludo.pictures.typesetting import is_in_main_font, typeset

LARGEST_NAME, SMALLEST_NAME = 23, 15
PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 5: "5th", 6: "6th"}


def name_label(scene: Scene, color: Color, room: float) -> str:
    name, fonts = scene.names[color], scene.fonts
    size = max(SMALLEST_NAME, min(LARGEST_NAME, room // max(width(name, fonts), 1)))
    words = isolated(names.shortened(name, room / size, fonts))
    label = typeset(scene, words, 0, 0, size, STYLES[color].ink, centred=True)
    if scene.png_fonts or is_in_main_font(name, fonts):
        return label
    # A viewer's fonts may be wider than ours, so a viewport of its own clips the name.
    left, wide = -room / 2 - 10, room + 20
    return tag("svg", label, x=left, y=-22, width=wide, height=44, viewBox=f"{left} -22 {wide} 44")


def standing_label(scene: Scene, seat: Seat, y: float, room: float, badge_height: float) -> str:
    if badge := _badge(scene, seat):
        wide, half = 15 * width(badge, scene.fonts) + 28, badge_height / 2
        box = {"x": -wide / 2, "y": y - half, "width": wide, "height": badge_height}
        return tag("rect", **box, rx=half, fill=NIGHT) + text(badge, 0, y, 15, GLOW)
    words = _standing(scene, seat)
    return text(words, 0, y, min(14, room // width(words, scene.fonts)), STYLES[seat.color].ink)


def score_label(scene: Scene, color: Color, at: Point, ink: str, scale: float) -> str:
    score = str(scene.game.match.score(color))
    figure = text(score, 0, -5, 20, ink) + text("points", 0, 13, 10, ink)
    return placed(at, figure, scale=scale, data_score=f"{color} {score}")


def score_fills_yard(scene: Scene, color: Color) -> bool:
    """It does if no piece will come there, and no crown."""
    match = scene.game.match
    pieces = (*match.position.of(color), match.rules.progress_when_captured)
    return YARD not in pieces and color not in match.finished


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
