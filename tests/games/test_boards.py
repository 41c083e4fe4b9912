"""Every board as a client draws it, from its JSON alone."""

import hashlib
import json
from itertools import combinations, pairwise
from math import cos, dist, radians, sin

import pytest

from tests.engine.model import FIGURES
from tests.support.client import ok, refused

ROUNDING = 0.02  # of a cell
ADDED_FIELDS = {"arms", "cell_size", "angle", "yard_outline", "home_outline"}
# Of the replies of release 1.1.0.
RELEASED = {5: "0f15cd0efb3a0911", 6: "9bd551fd616b3abd"}


@pytest.fixture(scope="module", params=FIGURES, ids=str)
def board(request, api):
    arms, arm_length = request.param
    return ok(api.get(f"/v1/boards/{arm_length}", arms=arms))


def corners(board, cell, scale=1):
    half, turn = scale * board["cell_size"] / 2, radians(cell["angle"])
    x, y = cell["x"] + 0.5, cell["y"] + 0.5
    return [
        (x + half * (a * cos(turn) - b * sin(turn)), y + half * (a * sin(turn) + b * cos(turn)))
        for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]


def inside(board, cell):
    return corners(board, cell, 1 - 2 * ROUNDING)


def edges(polygon):
    return pairwise((*polygon, polygon[0]))


def side_of(edge, point):
    """Positive on the inside of a clockwise polygon."""
    (ax, ay), (bx, by) = edge
    return (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)


def overlap(one, other):
    """Of convex, clockwise polygons."""
    pairs = ((edge, b) for a, b in ((one, other), (other, one)) for edge in edges(a))
    return not any(all(side_of(edge, point) <= 0 for point in rest) for edge, rest in pairs)


def holds(polygon, point):
    return len({side_of(edge, point) > 0 for edge in edges(polygon)}) == 1


def outline(points):
    return [(point["x"], point["y"]) for point in points]


def place(cell):
    return cell["x"], cell["y"], cell["angle"]


def plain_cells(board):
    """All but the yards' and the homes'."""
    paths = (cell for color in board["colors"] for cell in color["path"])
    return [*board["track"], *(cell for cell in paths if cell["zone"] == "home_path")]


def test_the_squares_are_those_of_the_rules(board):
    figures, track = FIGURES[board["arms"], board["arm_length"]], board["track"]
    assert [cell["square"] for cell in track] == list(range(figures.track))
    assert tuple(cell["square"] for cell in track if cell["is_star"]) == figures.stars
    starts = {cell["start_of"]: cell["square"] for cell in track if "start_of" in cell}
    assert starts == dict(zip(figures.colors, figures.starts, strict=True))
    assert tuple(color["color"] for color in board["colors"]) == figures.colors
    for color in board["colors"]:
        assert [cell["progress"] for cell in color["path"]] == list(range(figures.home + 1))
        for cell in (*color["path"], color["lap"]):
            assert cell.get("square") == figures.square(color["color"], cell["progress"])
            assert "square" not in cell or place(cell) == place(track[cell["square"]])


def test_each_step_is_to_a_cell_that_touches_the_last(board):
    near = ROUNDING * board["cell_size"]

    def shared_corners(step):
        one, other = (corners(board, cell) for cell in step)
        return sum(dist(a, b) <= near for a in one for b in other)

    shared = [*map(shared_corners, edges(board["track"]))]
    assert (set(shared), shared.count(1)) == ({1, 2}, board["arms"])  # the inner corners
    for color in board["colors"]:
        assert {*map(shared_corners, pairwise(color["path"][-board["arm_length"] - 1 :]))} == {2}


def test_the_track_runs_clockwise(board):
    centre = (board["grid_size"] // 2,) * 2
    assert sum(side_of(edge, centre) for edge in edges(outline(board["track"]))) > 0


def test_no_cells_overlap_and_all_are_on_the_grid(board):
    own = [cell for color in board["colors"] for cell in (*color["yard"], color["path"][-1])]
    squares = [inside(board, cell) for cell in (*plain_cells(board), *own)]
    close = (p for p in combinations(squares, 2) if dist(p[0][0], p[1][0]) < 3 * board["cell_size"])
    assert [pair for pair in close if overlap(*pair)] == []
    shapes = [*squares, *(outline(color["yard_outline"]) for color in board["colors"])]
    assert all(0 <= n <= board["grid_size"] for shape in shapes for point in shape for n in point)


def test_a_yard_holds_its_own_cells_and_a_home_its_own_centre(board):
    centre = (board["grid_size"] / 2,) * 2
    everything = [*plain_cells(board), *(c for color in board["colors"] for c in color["yard"])]
    for color in board["colors"]:
        yard, home = outline(color["yard_outline"]), [*outline(color["home_outline"]), centre]
        for cell in everything:
            points = inside(board, cell)
            assert {holds(yard, point) for point in points} == {cell in color["yard"]}
            assert not any(holds(home, point) for point in points)
        assert holds(home, corners(board, color["path"][-1], 0)[0])


def test_pieces_stand_on_the_boards_cells(api, board):
    rules = {"arms": board["arms"], "arm_length": board["arm_length"], "capture_to_go_home": True}
    colors = {color["color"]: color for color in board["colors"]}
    position = {color: [3, -1, -2, board["home"]] for color in colors}
    for seat in api.create(rules=rules, seats=list(colors), test={"position": position}).game[
        "seats"
    ]:
        own = colors[seat["color"]]
        cells = [own["path"][3], own["yard"][1], own["lap"], own["path"][-1]]
        assert outline(seat["pieces"]) == outline(cells)


@pytest.mark.parametrize("arm_length", RELEASED)
def test_four_arms_are_the_default_and_keep_every_released_value(api, arm_length):
    def released(fields):
        return {name: value for name, value in fields.items() if name not in ADDED_FIELDS}

    reply = api.get(f"/v1/boards/{arm_length}")
    assert ok(reply) == ok(api.get(f"/v1/boards/{arm_length}", arms=4))
    text = json.dumps(reply.json(object_hook=released), sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == RELEASED[arm_length]


@pytest.mark.parametrize("arms", [3, 7, "six", "4.5"])
def test_other_numbers_of_arms_are_refused(api, arms):
    (error,) = refused(api.get("/v1/boards/6", arms=arms), "invalid_request")["errors"]
    assert "arms" in error["pointer"]
