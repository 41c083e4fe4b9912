"""Five and six arms."""

from itertools import combinations
from math import dist

import pytest

from ludo.engine.color import COLORS
from ludo.engine.grid import cell_of, grid_size
from ludo.engine.rules import Preset, Rules
from ludo.game.commands import Resign
from ludo.pictures.chart import draw_chart
from ludo.pictures.font import load_fonts
from ludo.pictures.runs import width
from ludo.pictures.scene import scene_of
from ludo.review.model import CERTAIN, Review, SeatReview
from tests.game.games import PureGame
from tests.pictures.reading import Picture, place
from tests.pictures.scenes import crowd, played, svg_of

each_board = pytest.mark.parametrize(
    "rules",
    [Rules(arms=arms, arm_length=length) for arms in (5, 6) for length in (5, 6)],
    ids=lambda rules: f"{rules.arms}x{rules.arm_length}",
)


@each_board
def test_each_piece_is_drawn_on_its_cell_all_the_way_home(rules):
    board, unit = rules.board, 600 / grid_size(rules.board)
    for progress in range(board.home + 1):
        position = dict.fromkeys(board.colors, (-1, progress, -1, -1))
        pieces = Picture(svg_of(played(position, rules=rules))).pieces
        for color in board.colors:
            for index, at in enumerate(position[color]):
                x, y, _ = place(pieces[f"{color} {index + 1}"])
                assert (x // unit, y // unit) == cell_of(board, color, index, at)[:2]


@each_board
def test_no_piece_hides_another_in_the_largest_stack_or_in_a_yard(rules):
    for game in (crowd(rules), PureGame(rules, rules.board.colors)):
        places = [place(node) for node in Picture(svg_of(game)).pieces.values()]
        assert len(places) == 4 * rules.arms
        for (*one, scale), (*other, _) in combinations(places, 2):
            assert dist(one, other) >= 30 * scale


def test_the_legend_has_every_seats_name_and_place():
    game = PureGame(Rules(arms=6), COLORS)
    game.names = {4: "Eli"}
    assert Picture(svg_of(game)).labels("red") == ["Red", "TO ROLL"]
    game.do(Resign(COLORS[5]))
    assert Picture(svg_of(game)).labels("orange") == ["Orange", "orange · resigned"]

    rules = Rules.resolve(arms=6, pieces=1, play_for_places=True)
    position = {color: [81] for color in COLORS}
    picture = Picture(svg_of(played(position, *[(1, 0)] * 5, rules=rules, names="ABCDEF")))
    assert [picture.labels(color) for color in ("red", "purple", "orange")] == [
        ["A", "WINNER"],
        ["E", "purple · 5th"],
        ["F", "orange · 6th"],
    ]


@pytest.mark.parametrize("name", ["W" * 64, "क्षत्रिय " * 8, "مريم " * 12])
def test_a_long_name_keeps_clear_of_the_score_on_its_plate(name):
    game, fonts = PureGame(Rules(arms=6, rounds=9), COLORS), load_fonts()
    game.names = {0: name}
    picture = Picture(svg_of(game, fonts))
    _, _, label, _, score = picture.marked("seat")["red"]
    runs = label.iterfind(".//{*}text")
    assert 0 < sum(width(run.text, fonts) * float(run.get("font-size")) for run in runs) <= 116
    assert score.get("data-score") == "red 0"


@pytest.mark.parametrize(
    ("last_die", "headline"),
    [(2, "Everyone ties!"), (1, "Red, green, yellow, blue and purple tie!")],
)
def test_five_or_six_can_tie(last_die, headline):
    rules = Rules.resolve(Preset.POINTS, arms=6, pieces=1, rounds=1)
    game = played({color: [0] for color in COLORS}, *[(2, 0)] * 5, (last_die, 0), rules=rules)
    picture = Picture(svg_of(game))
    assert (picture.headline, picture.labels("purple")[1]) == (headline, "TIED")
    assert len(picture.marked("score")) == 6


def test_a_chart_has_a_line_and_a_row_for_each_of_six_seats():
    game, even = PureGame(Rules(arms=6), COLORS), CERTAIN // 6
    seats = [SeatReview(color, even, even, chances=[even] * 3) for color in COLORS]
    scene = scene_of(game.game, game.log, game.name_at)
    chart = Picture(draw_chart(scene, Review(seats, moves=[4, 6, 8], turning_points=[])))
    assert list(chart.marked("row")) == list(chart.marked("line")) == list(COLORS)
    assert len({line.get("stroke") for line in chart.marked("line").values()}) == 6
