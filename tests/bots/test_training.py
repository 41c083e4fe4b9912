"""The trainer repeats the rules and the network for Numba. The copies must agree."""

from importlib import import_module
from importlib.resources import files
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from ludo.bots import hard
from ludo.engine.color import COLORS
from ludo.engine.moves import choices
from ludo.engine.rules import Preset, Rules
from tests.engine.matches import handed_on, opening_of

each_preset = pytest.mark.parametrize("preset", Preset)


@pytest.fixture(scope="module")
def trainer():
    """As plain Python, since compiling takes far longer than these tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_DISABLE_JIT", "1")
        names = ("board", "inputs", "network", "selfplay", "games", "__main__")
        modules = {name.strip("_"): import_module(f"scripts.training.{name}") for name in names}
    return SimpleNamespace(**modules)


def rolls(match, random):
    """Random play: the match before each roll, the die, and where that can lead."""
    while not match.winners():
        match, die = handed_on(match), random.randint(1, 6)
        rolled = match.roll(die)
        outcomes = [*map(rolled.move, sorted(choices(rolled.turn.legal_moves)))] or [rolled]
        yield match, die, outcomes
        match = random.choice(outcomes)


def arrays_in(folder, preset):
    with np.load(folder / f"{preset}.npz") as saved:
        return dict(saved)


def shipped(preset):
    return arrays_in(files("ludo.bots.hard") / "weights", preset)


@each_preset
def test_its_rules_are_the_engines(trainer, preset):
    board, random = trainer.board, Random(0)
    after, shares = np.empty((4, board.SIZE), np.int16), np.empty(4, np.float32)
    for _ in range(40):
        opening = trainer.games.new_game(preset, random, 0.9)
        terms = board.terms_of(opening.rules)
        for match, die, outcomes in rolls(opening, random):
            state = board.state_of(match)
            assert trainer.selfplay.outcomes(terms, state, die, after) == len(outcomes)
            for outcome, copy in zip(outcomes, after, strict=False):
                assert board.is_over(terms, state, copy, shares) == bool(outcome.winners())
                if outcome.winners():
                    assert shares == pytest.approx(hard.chances(match, [outcome])[0])
                else:
                    assert np.array_equal(copy, board.state_of(handed_on(outcome)))


@each_preset
def test_its_forward_pass_is_the_shipped_one(trainer, preset):
    weights, random = shipped(preset)["weights"].astype(np.float32), Random(1)
    chances = np.empty(4, np.float32)
    for _ in range(16):
        match, *_ = random.choice(list(rolls(trainer.games.new_game(preset, random, 0.9), random)))
        setting, state = trainer.selfplay.setting_of(match)
        trainer.network.forward(weights, *setting, state, trainer.network.new_pass(), chances)
        assert hard.chances(match, [match])[0] == pytest.approx(chances, abs=1e-4)


def test_its_gradient_is_that_of_the_cross_entropy(trainer):
    network, random = trainer.network, Random(2)
    weights, chances = shipped(Preset.POINTS)["weights"].astype(np.float64), np.empty(4)
    match, *_ = list(rolls(opening_of(Rules.resolve(Preset.POINTS), COLORS), random))[40]
    setting, state = trainer.selfplay.setting_of(match)
    seen, gradient, rows = network.new_pass(), np.zeros_like(weights), setting[0].rows

    def loss(change):
        """If red wins."""
        network.forward(weights + change, *setting, state, seen, chances)
        return -np.log(chances[0])

    loss(0)
    network.backward(weights, rows, seen, chances - [1, 0, 0, 0], gradient)
    for part in np.split(np.arange(len(weights)), [rows, rows + network.COMPARING, -1]):
        # All uphill, or the parts would cancel out and leave mostly rounding.
        change = np.zeros_like(weights)
        change[part] = np.where(gradient[part] < 0, -1e-5, 1e-5) * (part > 0)[:, None]
        slope = (loss(change) - loss(-change)) / 2
        assert (gradient * change).sum() == pytest.approx(slope, rel=0.02)


@each_preset
def test_the_shipped_tables_are_its_inputs(trainer, preset):
    inputs, saved = trainer.inputs.inputs_for(Rules.resolve(preset).board), shipped(preset)
    for table in ("own", "pair", "turn", "left"):
        assert np.array_equal(saved[table], getattr(inputs, table))
    assert saved["weights"].shape == (inputs.rows + trainer.network.LAYERS, trainer.network.HIDDEN)


def test_a_run_repeats_from_its_seed(trainer, monkeypatch, tmp_path):
    brief = trainer.main.STAGES[Preset.POINTS][-1]._replace(draws_a_step=1, least_rolls=3)
    monkeypatch.setitem(trainer.main.STAGES, Preset.POINTS, [brief])
    monkeypatch.setattr(trainer.selfplay, "MOST_ROLLS", 2)

    def run(seed, games):
        arguments = ["points", f"--games={games}", f"--seed={seed}", f"--out={tmp_path}"]
        result = CliRunner().invoke(trainer.main.main, arguments, catch_exceptions=False)
        assert "points, calibrating: 100%" in result.output
        return arrays_in(tmp_path, "points")["weights"].tobytes()

    first = run(seed=1, games=2)
    assert run(seed=1, games=2) == first
    assert first not in (run(seed=2, games=2), run(seed=1, games=1))
