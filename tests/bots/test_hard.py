import shutil
import subprocess
import sys

import numpy as np
import pytest

from ludo.bots import Level, choose, hard
from ludo.bots.arena import Contest
from ludo.bots.hard import network
from ludo.engine.color import Color
from ludo.engine.rules import Blocks, Overshoot, Preset, Rules
from tests.engine.matches import match_of

TEAMS = Rules.resolve(teams=True)


def test_it_captures_the_piece_that_threatens_its_partner():
    """Red can take green on square 18 or on 29. Yellow has three pieces just ahead of the first."""

    def preference(rules, yellow):
        """For the first."""
        match = match_of(rules, red=[15, 26], green=[5, 16], yellow=yellow, blue=[])
        first, second = hard.win_chances(match.roll(3))
        return first - second

    threatened = preference(TEAMS, yellow=[46, 48, 49])
    assert threatened > max(preference(TEAMS, yellow=[52]), 0)
    assert preference(Rules(), yellow=[46, 48, 49]) < 0  # yellow is a rival


def test_a_seat_that_has_left_counts_as_no_seat():
    pieces = {"red": [28, 3], "yellow": [4]}
    three = match_of(Rules(), **pieces, green=[10]).resign(Color.GREEN).roll(4)
    assert hard.win_chances(three) == hard.win_chances(match_of(Rules(), **pieces).roll(4))


@pytest.mark.parametrize(
    "options",
    [
        {"preset": Preset.QUICK, "blocks": Blocks.BARRIER},
        {"blocks": Blocks.BARRIER, "overshoot": Overshoot.BOUNCE},
        {"blocks": Blocks.SHIELD, "safe_squares": False, "capture_to_go_home": True},
    ],
    ids=str,
)
def test_it_plays_as_medium_where_a_block_could_be_held_for_ever(options):
    medium = Contest(Rules.resolve(**options), [Level.MEDIUM] * 2, seed=0)
    assert list(medium._replace(bots=[Level.HARD] * 2).play(0)) == list(medium.play(0))


def test_a_distant_limit_does_not_change_its_play():
    def course(rules):
        return [match.position for match in Contest(rules, [Level.HARD] * 2, seed=0).play(0)]

    assert course(Rules(rounds=120)) == course(Rules())


def test_once_the_game_is_won_it_plays_for_the_next_place():
    rules = Rules.resolve(play_for_places=True)
    won = match_of(rules, green=[55, 56, 56, 56], red=[40, 19], yellow=[48]).roll(1)
    match = won.move(won.turn.legal_moves[0]).start_turn(Color.RED).roll(3)
    assert hard.win_chances(match) == [0, 0]
    assert choose(Level.HARD, match, 0).captures


def test_weights_that_hold_a_pickle_are_refused(tmp_path, intercept):
    shutil.copytree(network.files(network.__package__) / "weights", tmp_path / "weights")
    intercept(network, "files", lambda package: tmp_path)
    network._arrays("beads.npz")
    path = tmp_path / "weights" / "beads.npz"
    with np.load(path) as saved:
        arrays = dict(saved)
    np.savez(path, **arrays | {"weights": arrays["weights"].astype(object)})
    with pytest.raises(ValueError, match="allow_pickle=False"):
        network._arrays("beads.npz")


@pytest.mark.slow
def test_numpy_waits_for_a_hard_decision_and_numba_never_loads(redis_server):
    script = """
import sys
import ludo.cli
from ludo.app import create_app
from ludo.settings import Settings

client = create_app(Settings(redis_url=sys.argv[1], rate_limits=False)).test_client()
for level in ("medium", "hard"):
    test = {"position": {"red": [3, 9, -1, -1]}, "dice": [2, 1]}
    body = {"seats": [{"kind": "bot", "level": level}, {}], "test": test}
    assert client.post("/v1/games", json=body).status_code == 201
    print("loaded:", *sorted({"numpy", "numba"} & set(sys.modules)))
"""
    output = subprocess.check_output([sys.executable, "-c", script, redis_server.url], text=True)
    lines = [line for line in output.splitlines() if line.startswith("loaded:")]
    assert lines == ["loaded:", "loaded: numpy"]
