"""Mostly of four arms. tests/games/test_boards.py measures every board as a client sees it."""

from itertools import pairwise

import pytest

from ludo.engine.board import BOARDS
from ludo.engine.color import Color
from ludo.engine.grid import cell_of, grid_size, route_cells, track_cells, yard_cells
from tests.engine.model import FIGURES

pytestmark = pytest.mark.parametrize("arm", [6, 5])
COLORS = (Color.RED, Color.GREEN, Color.YELLOW, Color.BLUE)


def places(cells):
    return tuple((cell.x, cell.y) for cell in cells)


@pytest.mark.parametrize("arms", [4, 5, 6])
def test_squares(arms, arm):
    board, figures = BOARDS[arms, arm], FIGURES[arms, arm]
    assert board.colors == figures.colors
    assert board.stars == set(figures.stars)
    assert board.safe == {*figures.stars, *figures.starts}
    for color in board.colors:
        for progress in range(-2, figures.home + 1):
            assert board.square(color, progress) == figures.square(color, progress)
        for square in range(figures.track):
            assert board.progress(color, square) == figures.route(color, laps=True)[square]


def test_zones(arm):
    track, home_path = {6: (51, 5), 5: (43, 4)}[arm]
    zones = [BOARDS[4, arm].zone(progress) for progress in range(-1, FIGURES[4, arm].home + 1)]
    assert zones == ["yard", *["track"] * track, *["home_path"] * home_path, "home"]


def test_red_starts_to_the_right_and_comes_home_along_the_middle_row(arm):
    route = places(route_cells(BOARDS[4, arm], Color.RED))
    assert route[:2] == ((1, arm), (2, arm))
    assert route[FIGURES[4, arm].last_track :] == tuple((x, arm + 1) for x in range(arm + 1))


def test_the_track_is_one_loop_round_the_rim_of_the_cross(arm):
    track, size = track_cells(BOARDS[4, arm]), FIGURES[4, arm].grid
    along = [n for n in range(size) if abs(n - (arm + 1)) > 1]
    rim = {(n, side) for n in along for side in (arm, arm + 2)}
    rim |= {(0, arm + 1), (size - 1, arm + 1)}
    assert grid_size(BOARDS[4, arm]) == size
    assert sorted(places(track)) == sorted(rim | {(y, x) for x, y in rim})
    steps = [(abs(a.x - b.x), abs(a.y - b.y)) for a, b in pairwise((*track, track[0]))]
    assert set(steps) == {(0, 1), (1, 0), (1, 1)}
    assert steps.count((1, 1)) == 4  # the inner corners


def test_each_colour_is_a_clockwise_quarter_turn_of_the_one_before(arm):
    board, edge = BOARDS[4, arm], FIGURES[4, arm].grid - 1
    for color, following in pairwise(COLORS):
        for cells in (route_cells, yard_cells):
            turned = tuple((edge - y, x, (angle + 90) % 360) for x, y, angle in cells(board, color))
            assert cells(board, following) == turned


def test_a_piece_on_the_track_is_drawn_on_its_square(arm):
    board = BOARDS[4, arm]
    for color in COLORS:
        for square, progress in FIGURES[4, arm].route(color, laps=True).items():
            assert cell_of(board, color, 0, progress) == track_cells(board)[square]


def test_pieces_have_a_cell_each_in_the_yard_and_share_one_at_home(arm):
    board = BOARDS[4, arm]
    yard = set(places(cell_of(board, Color.RED, piece, -1) for piece in range(4)))
    assert len(yard) == 4
    assert all(0 <= x < arm and 0 <= y < arm for x, y in yard)
    at_home = places(cell_of(board, Color.RED, piece, board.home) for piece in range(4))
    assert set(at_home) == {(arm, arm + 1)}


@pytest.mark.parametrize("color", COLORS)
def test_a_piece_walks_from_start_to_home_through_neighbouring_cells(arm, color):
    far, middle = 2 * arm + 2, arm + 1
    start, last_track, home = {
        Color.RED: ((1, arm), (0, middle), (arm, middle)),
        Color.GREEN: ((arm + 2, 1), (middle, 0), (middle, arm)),
        Color.YELLOW: ((far - 1, arm + 2), (far, middle), (arm + 2, middle)),
        Color.BLUE: ((arm, far - 1), (middle, far), (middle, arm + 2)),
    }[color]
    figures = FIGURES[4, arm]
    walk = [cell_of(BOARDS[4, arm], color, 0, progress) for progress in range(figures.home + 1)]
    assert places([walk[0], walk[figures.last_track], walk[-1]]) == (start, last_track, home)
    assert len(set(places(walk))) == len(walk)
    steps = [(abs(a.x - b.x), abs(a.y - b.y)) for a, b in pairwise(walk)]
    assert set(steps) == {(0, 1), (1, 0), (1, 1)}
    corners = [progress for progress, step in enumerate(steps) if step == (1, 1)]
    assert corners == [arm - 2 + quarter * (2 * arm + 1) for quarter in range(4)]
