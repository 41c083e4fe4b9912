from itertools import combinations
from pathlib import Path

import pytest

from ludo.engine.color import COLORS, Color
from ludo.engine.grid import cell_of, grid_size
from ludo.engine.rules import Preset, Rules
from ludo.game.commands import Abort, MovePiece, Resign, Roll
from ludo.game.fold import replay
from ludo.pictures.drawing import draw
from ludo.pictures.scene import scene_of
from ludo.pictures.style import NIGHT
from tests.game.games import BEADS, PureGame
from tests.pictures.reading import Picture, place, words
from tests.pictures.scenes import crowd, played, showcase, svg_of

each_board = pytest.mark.parametrize("rules", [Rules(), Rules(arm_length=5)], ids=["6", "5"])
YARD = [-1] * 4


def test_the_readme_shows_the_real_drawing():
    root = Path(__file__).parents[2]
    is_fresh = (root / "docs/board.svg").read_text("utf-8").strip() == svg_of(showcase())
    assert is_fresh, "stale: run `python -m tests.pictures.scenes > docs/board.svg`"
    assert 'src="docs/board.svg"' in (root / "README.md").read_text()[:200]


@each_board
@pytest.mark.parametrize("color", COLORS[:4])
def test_a_piece_is_drawn_on_its_cell_all_the_way_home(rules, color):
    side = 600 / grid_size(rules.board)
    for progress in range(rules.board.home + 1):
        rival = rules.board.opposite(color)
        game = played({color: [-1, progress, -1, -1], rival: YARD}, rules=rules)
        pieces = Picture(svg_of(game)).pieces
        for index, at in ((1, progress), (0, -1), (3, -1)):
            x, y, _ = place(pieces[f"{color} {index + 1}"])
            assert (x // side, y // side) == cell_of(rules.board, color, index, at)[:2]


def test_it_shows_the_choice_the_die_and_the_last_move():
    picture = Picture(svg_of(showcase()))
    assert picture.headline == "Asha to move 1 or 2"
    assert picture.news == ["Red moved piece 1 by 5, capturing green 1", "Red rolled 4"]
    assert words(picture.root)[-3:] == [picture.headline, *picture.news]
    assert (picture.movable, picture.pips) == (["red 1", "red 2"], 4)
    assert {name for name, node in picture.pieces.items() if node[0].get("stroke") == NIGHT} == {
        *picture.movable
    }
    assert list(picture.marked("captured")) == ["green 1"]
    trail = picture.marked("last-move")["red 1"].find("{*}polyline").get("points")
    assert trail == "340,100 340,140 340,180 340,220 380,260 420,260"
    assert picture.labels("red") == ["Asha", "TO MOVE"]
    assert picture.labels("blue") == ["Dana", "blue"]
    assert all(words(node) == [label[-1]] for label, node in picture.pieces.items())


def test_each_colour_has_a_shape_of_its_own():
    pieces = Picture(svg_of(PureGame(Rules(arms=6), COLORS))).pieces
    assert len({pieces[f"{color} 1"][0].get("d") for color in COLORS}) == 6


@pytest.mark.parametrize("die", range(1, 7))
def test_the_die_shows_its_number(die):
    assert Picture(svg_of(played({"red": YARD, "blue": YARD}, die))).pips == die


@pytest.mark.parametrize(
    ("steps", "news"),
    [
        ([], []),
        ([(6, 0)], ["Red brought piece 1 out"]),
        ([(2, 1)], ["Red brought piece 2 home"]),
        ([(1, 1), 3], ["Red moved piece 2 by 1", "Blue rolled 3 and could not move"]),
        ([(6, 0), (6, 0), 6], ["Red moved piece 1 by 6", "Red rolled a third 6 and lost the turn"]),
    ],
)
def test_the_caption_says_what_has_just_happened(steps, news):
    assert Picture(svg_of(played({"red": [-1, 54, -1, -1], "blue": YARD}, *steps))).news == news


@pytest.mark.parametrize(("rules", "stars"), [(Rules(), 4), (Rules(arm_length=5), 4), (BEADS, 0)])
def test_stars_are_drawn_where_they_protect(rules, stars):
    root = Picture(svg_of(played({"red": YARD, "blue": YARD}, rules=rules))).root
    corners = [len(shape.get("points").split()) for shape in root.iterfind(".//{*}polygon")]
    assert corners.count(10) == stars


@each_board
def test_no_piece_hides_another_in_a_stack(rules):
    home = rules.board.home
    won = played({"red": [home - 1, *[home] * 3], "blue": [*[home] * 3, 0]}, (1, 0), rules=rules)
    for game, count in ((crowd(rules), 16), (won, 8)):
        pieces = Picture(svg_of(game)).pieces.values()
        assert len(pieces) == count
        for (x, y, scale), (x2, y2, _) in combinations(map(place, pieces), 2):
            assert max(abs(x - x2), abs(y - y2)) >= 30 * scale
        assert min(float(node[-1].get("font-size")) * place(node)[2] for node in pieces) >= 10


def test_it_shows_closed_home_paths_and_a_lap():
    position = {"red": [49, 0, -1, -1], "green": [-2, 0, -1, -1], "blue": [52, 0, -1, -1]}
    picture = Picture(svg_of(played(position, (2, 0), rules=Rules.resolve(Preset.QUICK))))
    assert list(picture.marked("closed")) == ["red", "green"]
    assert picture.news == ["Red moved piece 1 by 2", "Home is closed to red and green"]
    assert place(picture.pieces["red 1"])[:2] == (20, 260)


def test_it_shows_scores_the_round_and_a_tie():
    rules = Rules.resolve(Preset.POINTS, pieces=1, rounds=2)
    turns = [(3, 0), (1, 0), (1, 0), (5, 0)]
    under_way, over = (
        Picture(svg_of(played({"red": [2], "blue": [0]}, *turns[:count], rules=rules)))
        for count in (1, 4)
    )
    assert list(under_way.marked("score")) == ["red 5", "blue 0"]
    assert words(under_way.marked("round")["1"]) == ["round", "1", "of 2"]
    assert over.headline == "Red and Blue tie on points!"
    assert over.news[-1] == "Round 2, the last: red 6, blue 6"


def test_a_seat_that_got_home_did_not_win_on_points():
    rules = Rules.resolve(pieces=1, play_for_places=True, rounds=1)
    table = played({"red": [55], "green": [3], "blue": [0]}, *[(1, 0)] * 3, rules=rules)
    assert Picture(svg_of(table)).headline == "Red wins!"


def test_endings():
    won = Picture(svg_of(played({"red": [55, 56, 56, 56], "blue": YARD}, (1, 0), names=["Asha"])))
    assert (won.headline, won.labels("red"), won.movable) == ("Asha wins!", ["Asha", "WINNER"], [])

    teams = PureGame(Rules(teams=True), COLORS[:4])
    teams.do(Resign(Color.RED))
    picture = Picture(svg_of(teams))
    assert picture.headline == "Green and Blue win!"
    assert picture.labels("red") == ["Red", "red · resigned"]
    assert "red 1" not in picture.pieces

    aborted = played({"red": YARD, "blue": YARD}, 6)
    aborted.do(Abort())
    picture = Picture(svg_of(aborted))
    assert (picture.headline, picture.movable) == ("The game was aborted", [])


def test_every_version_of_a_whole_game_is_drawn_as_it_stood():
    rules = Rules(arm_length=5, pieces=2, pieces_to_win=1, play_for_places=True)
    pure = PureGame(rules, COLORS[:3], seed="pictures")
    while turn := pure.game.turn:
        pure.do(MovePiece(None, turn.legal_moves[0].piece) if turn.legal_moves else Roll(None))
    for version in range(1, len(pure.log) + 1):
        game = replay(pure.log[:version])
        picture, turn = Picture(draw(scene_of(game, pure.log[:version], pure.name_at))), game.turn
        moves = turn.legal_moves if turn else ()
        assert sorted(picture.movable) == [f"{turn.color} {move.piece + 1}" for move in moves]
    assert picture.labels(game.match.finished[1])[1].endswith("2nd")
