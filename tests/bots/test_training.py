"""The trainer repeats the network, and two presets' rules, for Numba. The copies must agree."""

from importlib import import_module
from importlib.resources import files
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from ludo.bots import Level
from ludo.bots.arena import Contest
from ludo.bots.hard.network import network_for
from ludo.bots.hard.view import view_of
from ludo.engine.rules import Preset, Rules

each_preset = pytest.mark.parametrize("preset", Preset)


@pytest.fixture(scope="module")
def trainer():
    """As plain Python, since compiling takes far longer than these tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_DISABLE_JIT", "1")
        names = ("board", "inputs", "network", "learning", "selfplay", "engine_play", "__main__")
        modules = {name.strip("_"): import_module(f"scripts.training.{name}") for name in names}
    return SimpleNamespace(**modules)


def positions(preset, seats):
    return list(Contest(Rules.resolve(preset), [Level.EASY] * seats, seed=0).play(0))[:-1]


def arrays_in(folder, preset):
    with np.load(folder / f"{preset}.npz") as saved:
        return dict(saved)


def shipped(preset):
    return arrays_in(files("ludo.bots.hard") / "weights", preset)


@pytest.mark.parametrize("preset", [Preset.STANDARD, Preset.BEADS])
def test_its_moves_are_the_engines(trainer, preset):
    terms, captures = trainer.board.terms_of(preset), 0
    for match in positions(preset, 4):
        turn, before = match.turn, np.array(match.position, np.int8)
        color = turn.color.quarter
        targets = [trainer.board.target_of(terms, before, color, n, turn.die) for n in range(4)]
        legal = {move.piece: move.target for move in turn.legal_moves}
        assert targets == [legal.get(piece, -1) for piece in range(4)]
        for move in turn.legal_moves:
            after, outcome = before.copy(), match.move(move)
            again = trainer.board.move(terms, after, color, move.piece, move.target, turn.die)
            assert np.array_equal(after, outcome.position)
            assert again == move.extra_roll or outcome.finished
            captures += len(move.captures)
    assert captures


@each_preset
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_its_forward_pass_is_the_shipped_one(trainer, preset, seats):
    weights = shipped(preset)["weights"].astype(np.float32)
    inputs = trainer.inputs.inputs_for(preset)
    notes = trainer.learning.new_notes()
    for match in positions(preset, seats)[::40]:
        view = view_of(preset, match.move(match.turn.legal_moves[0]))
        trainer.engine_play.judge(weights, inputs, *(np.array([part]) for part in view), notes, 0)
        assert network_for(preset).chances([view])[0] == pytest.approx(notes.chances[0], abs=1e-4)


@each_preset
def test_the_shipped_tables_are_its_inputs(trainer, preset):
    inputs, saved = trainer.inputs.inputs_for(preset), shipped(preset)
    for table in ("own", "pair", "turn"):
        assert np.array_equal(saved[table], getattr(inputs, table))
    assert saved["weights"].shape == (inputs.rows + 1, trainer.network.HIDDEN)


@pytest.mark.parametrize("preset", ["beads", "points"])
def test_a_run_repeats_from_its_seed(trainer, monkeypatch, tmp_path, preset):
    # Only compiled threads have a generator each.
    monkeypatch.setattr(trainer.main, "THREADS", 1)
    monkeypatch.setattr(trainer.main, "GAMES_A_THREAD", 1)
    monkeypatch.setattr(trainer.selfplay, "MOST_MOVES", 12)
    monkeypatch.setattr(trainer.engine_play, "MOST_MOVES", 2)

    def run(seed, games):
        arguments = [preset, f"--games={games}", f"--seed={seed}", f"--out={tmp_path}"]
        result = CliRunner().invoke(trainer.main.main, arguments, catch_exceptions=False)
        assert f"{preset} 100%: {games} games" in result.output
        return arrays_in(tmp_path, preset)["weights"].tobytes()

    first = run(seed=1, games=2)
    assert run(seed=1, games=2) == first
    assert first not in (run(seed=2, games=2), run(seed=1, games=1))
