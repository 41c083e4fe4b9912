"""The strip under the board: the dice, who is to do what, and what has just happened."""

from ludo.engine.color import Color
from ludo.pictures import wording
from ludo.pictures.layout import HEIGHT, MARGIN, SIDE, legend_height
from ludo.pictures.runs import width
from ludo.pictures.scene import Scene
from ludo.pictures.style import GLOW, MIST, NIGHT, SLATE, SPENT, STYLES, WHITE
from ludo.pictures.svg import Point, placed, square, tag, text
from ludo.pictures.typesetting import typeset

MIDDLE = (SIDE + 5 + HEIGHT - MARGIN) / 2
TEXT_LEFT, HAND_ROOM = 92, 36
ROUND_ROOM = 76
HEADLINE, SMALL_PRINT = 25, 15
# An even face is the pairs listed, each mirrored through the centre. An odd one adds the centre.
PIP_PAIRS = ((16, -16), (16, 16), (16, 0))
# Purple's own paint is too dark to show on the strip.
RIMS = {color: style.main for color, style in STYLES.items()} | {Color.PURPLE: "#b565d1"}
# By the number of dice: their scale, and where each is from the strip's left and its middle.
HANDS = {
    1: (1, [(36, 0)]),
    2: (0.76, [(24, 0), (84, 0)]),
    3: (0.64, [(28, -25), (78, -25), (53, 25)]),
}


def draw_caption(scene: Scene) -> str:
    recent_play = wording.recent_play(scene)
    top = MIDDLE - 12 * len(recent_play)
    lines = [_line(scene, wording.headline(scene), top, HEADLINE, WHITE)]
    lines += [
        _line(scene, line, top + 30 + 22 * row, SMALL_PRINT, MIST)
        for row, line in enumerate(recent_play)
    ]
    strip = _dice(scene) + tag("g", *lines, text_anchor="start") + _round(scene)
    lower = legend_height(scene.game.match.rules.board)
    return placed(Point(0, lower), strip) if lower else strip


def _line(scene: Scene, words: str, y: float, largest: float, fill: str) -> str:
    left = TEXT_LEFT + HAND_ROOM * bool(scene.rolled and len(scene.rolled.faces) > 1)
    room = SIDE - left - ROUND_ROOM * scene.game.match.keeps_score
    size = min(largest, room // width(words, scene.fonts))
    return typeset(scene, words, left, y, size, fill)


def _round(scene: Scene) -> str:
    match = scene.game.match
    if not (match.keeps_score and match.round):
        return ""
    number, is_last = str(match.round.number), match.round.is_last
    limit = "last" if is_last else f"of {match.rules.rounds}" if match.rules.rounds else "timed"
    return placed(
        Point(SIDE - 33, MIDDLE),
        square(66, rx=14, fill=SPENT),
        text("round", 0, -21, 11, MIST),
        text(number, 0, 0, 24, GLOW if is_last else WHITE),
        text(limit, 0, 21, 11, GLOW if is_last else MIST),
        data_round=number,
    )


def _dice(scene: Scene) -> str:
    """The last hand, rimmed in its roller's colour. A die is bright until it is played or lost."""
    if (hand := scene.rolled) is None:
        unknown = square(66, rx=14, fill=SPENT) + text("?", 0, 0, 32, SLATE)
        return placed(Point(36, MIDDLE), unknown)
    scale, places = HANDS[len(hand.faces)]
    rim = RIMS[hand.color]
    return "".join(
        placed(Point(x, MIDDLE + y), _die(face, is_held, rim), scale=scale, data_die=str(face))
        for (x, y), face, is_held in zip(places, hand.faces, hand.held(), strict=True)
    )


def _die(face: int, is_held: bool, rim: str) -> str:
    fill, ink = (WHITE, NIGHT) if is_held else (SPENT, MIST)
    pips = [(side * x, side * y) for x, y in PIP_PAIRS[: face // 2] for side in (1, -1)]
    return square(66, rx=14, fill=fill, stroke=rim, stroke_width=5) + "".join(
        tag("circle", cx=x, cy=y, r=6, fill=ink) for x, y in pips + [(0, 0)] * (face % 2)
    )
