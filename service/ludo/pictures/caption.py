"""The strip under the board: the die, who is to do what, and what has just happened."""

from ludo.pictures import wording
from ludo.pictures.layout import HEIGHT, MARGIN, SIDE
from ludo.pictures.runs import width
from ludo.pictures.scene import Scene
from ludo.pictures.style import GLOW, MIST, NIGHT, SLATE, SPENT, STYLES, WHITE
from ludo.pictures.svg import Point, placed, square, tag, text
from ludo.pictures.typesetting import typeset

MIDDLE = (SIDE + 5 + HEIGHT - MARGIN) / 2
TEXT_LEFT = 92
ROUND_ROOM = 76
HEADLINE, SMALL_PRINT = 25, 15
# An even face is the pairs listed, each mirrored through the centre. An odd one adds the centre.
PIP_PAIRS = ((16, -16), (16, 16), (16, 0))


def draw_caption(scene: Scene) -> str:
    recent_play = wording.recent_play(scene)
    top = MIDDLE - 12 * len(recent_play)
    lines = [_line(scene, wording.headline(scene), top, HEADLINE, WHITE)]
    lines += [
        _line(scene, line, top + 30 + 22 * row, SMALL_PRINT, MIST)
        for row, line in enumerate(recent_play)
    ]
    return _die(scene) + tag("g", *lines, text_anchor="start") + _round(scene)


def _line(scene: Scene, words: str, y: float, largest: float, fill: str) -> str:
    room = SIDE - TEXT_LEFT - ROUND_ROOM * scene.game.match.keeps_score
    size = min(largest, room // width(words, scene.fonts))
    return typeset(scene, words, TEXT_LEFT, y, size, fill)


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


def _die(scene: Scene) -> str:
    """The last roll, rimmed in its roller's colour: bright while it is still to be played."""
    at, rolled = Point(36, MIDDLE), scene.rolled
    if rolled is None:
        return placed(at, square(66, rx=14, fill=SPENT), text("?", 0, 0, 32, SLATE))
    face, ink = (WHITE, NIGHT) if scene.movable else (SPENT, MIST)
    pips = [(side * x, side * y) for x, y in PIP_PAIRS[: rolled.die // 2] for side in (1, -1)]
    return placed(
        at,
        square(66, rx=14, fill=face, stroke=STYLES[rolled.color].main, stroke_width=5),
        *(tag("circle", cx=x, cy=y, r=6, fill=ink) for x, y in pips + [(0, 0)] * (rolled.die % 2)),
        data_die=str(rolled.die),
    )
