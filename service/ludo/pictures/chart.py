"""A review as a picture: each seat's chance move by move, above a table of luck and mistakes."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ludo.pictures import font, names, wording
from ludo.pictures.direction import isolated
from ludo.pictures.layout import WIDTH
from ludo.pictures.runs import width as width_of
from ludo.pictures.scene import Scene
from ludo.pictures.style import MIST, NIGHT, SPENT, STYLES, WHITE
from ludo.pictures.svg import Point, placed, points, tag, text, title
from ludo.pictures.typesetting import typeset
from ludo.review import wording as review_wording
from ludo.review.model import CERTAIN, Review, SeatReview

EDGE, LEFT, RIGHT, TOP = 20, 78, WIDTH - 34, 80
ABOVE_TABLE, ROW, NOTE = 76, 40, 28
COLUMNS = {"Luck": 356, "Lost by play": 492, "Best moves": WIDTH - EDGE}  # their right edges
NAME_EMS, SIZE = 10.5, 20
MOST_POINTS = 600  # of a line, which is about one to a pixel


class Plot(NamedTuple):
    bottom: int
    line_width: float
    shapes_a_line: int


# Five or six lines run close together for most of a game.
FEW_LINES, MANY_LINES = Plot(350, 3, 1), Plot(520, 2.5, 2)


def draw_chart(scene: Scene, review: Review, width: int = WIDTH) -> str:
    """An SVG document, `width` pixels wide."""
    headline, notes = wording.headline(scene), review_wording.departures(scene.game)
    plot = MANY_LINES if len(review.seats) > 4 else FEW_LINES
    table = plot.bottom + ABOVE_TABLE
    below = table + ROW * (len(review.seats) + 1)
    height = below + NOTE * len(notes) - 10
    size = min(26, (WIDTH - 2 * EDGE) // width_of(headline, scene.fonts))
    told = [f"{seat.color} {review_wording.account(seat)}" for seat in review.seats]
    # Partners have the same chances, so a team is one line in both their colours.
    dashed = review.seats[2:] if scene.game.match.rules.teams else ()
    return tag(
        "svg",
        title(" / ".join(["Ludo review", headline, *notes, *told])),
        tag("rect", x=-EDGE, y=-EDGE, width="110%", height="110%", fill=NIGHT),
        typeset(scene, headline, EDGE, 36, size, WHITE),
        _axes(plot, len(review.moves)),
        *(_line(plot, seat, seat in dashed) for seat in review.seats),
        _shapes_on_lines(plot, review.seats),
        _turning_points(plot, review),
        *(text(name, x, table, 17, MIST, text_anchor="end") for name, x in COLUMNS.items()),
        *(_row(scene, seat, table + ROW * row) for row, seat in enumerate(review.seats, 1)),
        *(text(note, EDGE, below + NOTE * n, 17, MIST) for n, note in enumerate(notes)),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=round(width * height / WIDTH),
        viewBox=f"0 0 {WIDTH} {height}",
        role="img",
        font_family=font.FAMILIES,
        font_weight="bold",
        stroke_linejoin="round",
    )


def _axes(plot: Plot, moves: int) -> str:
    parts = [text(f"Chance to win, over {moves} moves", LEFT, plot.bottom + 28, 17, MIST)]
    for percent in range(0, 101, 25):
        y = _y(plot, percent * CERTAIN // 100)
        parts.append(tag("path", d=f"M{LEFT} {y}H{RIGHT}", stroke=SPENT, stroke_width=2))
        if percent % 50 == 0:
            parts.append(text(f"{percent}%", LEFT - 8, y, 17, MIST, text_anchor="end"))
    return "".join(parts)


def _line(plot: Plot, seat: SeatReview, is_dashed: bool) -> str:
    count = _point_count(seat)
    numbers = [*range(0, count - 1, ceil(count / MOST_POINTS)), count - 1]
    return tag(
        "polyline",
        points=points(_point(plot, seat, number) for number in numbers),
        fill="none",
        stroke=STYLES[seat.color].on_night,
        stroke_width=plot.line_width,
        stroke_dasharray="10" if is_dashed else "none",
        data_line=seat.color,
    )


def _turning_points(plot: Plot, review: Review) -> str:
    """Each is a dot on the line of the seat that it changed most."""
    dots = []
    for point in review.turning_points:
        x, y = _point(plot, review.seats[point.most_changed], review.move_number(point.seq))
        dots.append(tag("circle", cx=x, cy=y, r=6, data_turning_point=str(point.seq)))
    if dots:
        dots.append(tag("circle", cx=RIGHT - 146, cy=plot.bottom + 28, r=6))
    key = (
        text("Turning point", RIGHT, plot.bottom + 28, 17, MIST, text_anchor="end") if dots else ""
    )
    return tag("g", *dots, fill=WHITE, stroke=NIGHT, stroke_width=2) + key


def _shapes_on_lines(plot: Plot, seats: Sequence[SeatReview]) -> str:
    """So that the lines can be told apart without their colours."""
    marks, marked = [], [*seats] * plot.shapes_a_line
    for place, seat in enumerate(marked, 1):
        number = place * _point_count(seat) // (len(marked) + 1)
        marks.append(_shape(seat, _point(plot, seat, number), 0.55))
    return "".join(marks)


def _row(scene: Scene, seat: SeatReview, y: float) -> str:
    name = isolated(names.shortened(scene.names[seat.color], NAME_EMS, scene.fonts))
    cells = zip(review_wording.figures(seat), COLUMNS.values(), strict=True)
    return tag(
        "g",
        _shape(seat, Point(EDGE + 12, y), 0.75),
        typeset(scene, name, EDGE + 36, y, SIZE, WHITE),
        *(text(figure, x, y, SIZE, WHITE, text_anchor="end") for figure, x in cells),
        data_row=seat.color,
    )


def _shape(seat: SeatReview, at: Point, scale: float) -> str:
    style = STYLES[seat.color]
    shape = tag("path", d=style.shape, fill=style.on_night, stroke=NIGHT, stroke_width=4)
    return placed(at, shape, scale=scale)


def _point_count(seat: SeatReview) -> int:
    """The end is a point of its own, since a resignation or a pass can follow the last move."""
    return len(seat.chances) + 2


def _point(plot: Plot, seat: SeatReview, number: int) -> Point:
    """After so many moves."""
    last = _point_count(seat) - 1
    ends = {0: seat.starting_chance, last: seat.final_chance}
    chance = ends[number] if number in ends else seat.chances[number - 1]
    return Point(LEFT + (RIGHT - LEFT) / last * number, _y(plot, chance))


def _y(plot: Plot, chance: int) -> float:
    return plot.bottom - (plot.bottom - TOP) * chance / CERTAIN
