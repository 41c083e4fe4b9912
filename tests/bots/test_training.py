"""The trainer repeats the rules and the network for Numba. The copies must agree."""

from collections import Counter
from dataclasses import replace
from importlib import import_module
from importlib.resources import files
from itertools import product
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from ludo.bots import hard
from ludo.bots.hard.networks import NetworkName, inputs_file, network_of
from ludo.bots.plays import plays
from ludo.engine.board import BOARDS
from ludo.engine.rules import DiceRule, Preset, Rules
from tests.engine.matches import handed_on, match_of, opening_of, rolled

each_network = pytest.mark.parametrize("network", NetworkName)


@pytest.fixture(scope="module")
def trainer():
    """As plain Python, since compiling takes far longer than these tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_DISABLE_JIT", "1")
        names = ("board", "hands", "inputs", "network", "selfplay", "games", "starting", "__main__")
        modules = {name.strip("_"): import_module(f"scripts.training.{name}") for name in names}
    return SimpleNamespace(**modules)


def rolls(match, random):
    """Random play: the match before each hand, its faces, and the ends that it can have."""
    while not match.winners():
        thrown = match = handed_on(match)
        faces = []
        while not faces or thrown.turn.is_filling:
            faces.append(random.choice((1, 2, 3, 4, 5, 6, 6)))
            thrown = thrown.roll(faces[-1])
        outcomes = [play.end for play in plays(thrown)]
        yield match, faces, outcomes
        match = random.choice(outcomes)


def some_game(trainer, network, random):
    """With any dice, since the `calibration` benchmark plays them all."""
    match = trainer.games.new_game(network, random, 0.9)
    dice = random.choice([*DiceRule] if match.rules.three_sixes_forfeit else [DiceRule.TWO])
    other = match._replace(rules=replace(match.rules, dice=dice))
    return other if network_of(other) is network and random.random() < 0.7 else match


def arrays_in(folder, file):
    with np.load(folder / file) as saved:
        return dict(saved)


def shipped(file):
    return arrays_in(files("ludo.bots.hard") / "weights", file)


def in_order(state):
    """Two orders of play can leave a colour's pieces in each other's places."""
    return (*np.sort(state[:24].reshape(6, 4)).flat, *state[24:])


@each_network
def test_its_rules_are_the_engines(trainer, network):
    board, hands, random = trainer.board, trainer.hands, Random(0)
    after, work = hands.new_room()
    for _ in range(6 if network.is_large else 30):
        opening = some_game(trainer, network, random)
        terms, shares = board.terms_of(opening.rules), np.empty(opening.rules.arms, np.float32)
        for match, faces, outcomes in rolls(opening, random):
            state, hand = board.state_of(match), (*faces, 0, 0)[:3]
            if terms.dice_a_roll == 2:
                hand = (*sorted(faces), 0)
            assert hand in [each for _, each in hands.hands_of(terms)]
            going_on, results = set(), set()
            for copy in after[: hands.outcomes(terms, state, hand, after, work)]:
                if board.is_over(terms, state, copy, shares):
                    results.add(tuple(shares))
                else:
                    going_on.add(in_order(copy))
            ended = [outcome for outcome in outcomes if outcome.winners()]
            assert results == {tuple(np.float32(each)) for each in hard.chances(match, ended)}
            others = (handed_on(outcome) for outcome in outcomes if outcome not in ended)
            assert going_on == {in_order(board.state_of(other)) for other in others}


@pytest.mark.parametrize("dice", DiceRule)
def test_its_hands_are_as_likely_as_the_engines(trainer, dice):
    match, odds = opening_of(Rules(dice=dice), ["red", "blue"]), Counter()
    for faces in product(range(1, 7), repeat=3):
        count = next(n for n in (1, 2, 3) if not rolled(match, *faces[:n]).turn.is_filling)
        odds[tuple(sorted((*faces[:count], 0, 0)[:3]))] += 1
    hands = trainer.hands.hands_of(trainer.board.terms_of(match.rules))
    throws = sum(share for share, _ in hands)
    assert {tuple(sorted(hand)): share * 216 / throws for share, hand in hands} == odds


@each_network
def test_its_forward_pass_is_the_shipped_one(trainer, network):
    weights, random = shipped(network.file)["weights"].astype(np.float32), Random(1)
    for _ in range(6 if network.is_large else 16):
        match, *_ = random.choice(list(rolls(some_game(trainer, network, random), random)))
        setting, state = trainer.selfplay.setting_of(match)
        chances, seen = np.empty(match.rules.arms), trainer.network.new_pass(match.rules.arms)
        trainer.network.forward(weights, *setting, state, seen, chances)
        assert hard.chances(match, [match])[0] == pytest.approx(chances, abs=1e-4)


@pytest.mark.parametrize("arms", [4, 5, 6])
def test_its_gradient_is_that_of_the_cross_entropy(trainer, arms):
    network, random = trainer.network, Random(2)
    rules = Rules.resolve(Preset.POINTS, arms=arms)
    match, *_ = list(rolls(opening_of(rules, rules.board.colors), random))[40]
    weights, chances = shipped(network_of(match).file)["weights"].astype(np.float64), np.empty(arms)
    setting, state = trainer.selfplay.setting_of(match)
    seen, gradient, rows = network.new_pass(arms), np.zeros_like(weights), setting[0].rows

    def loss(change):
        """If red wins."""
        network.forward(weights + change, *setting, state, seen, chances)
        return -np.log(chances[0])

    loss(0)
    network.backward(weights, rows, seen, chances - np.eye(arms)[0], gradient)
    for part in np.split(np.arange(len(weights)), [rows, rows + network.COMPARING, -1]):
        # All uphill, or the parts would cancel out and leave mostly rounding.
        change = np.zeros_like(weights)
        change[part] = np.where(gradient[part] < 0, -1e-5, 1e-5) * (part > 0)[:, None]
        slope = (loss(change) - loss(-change)) / 2
        assert (gradient * change).sum() == pytest.approx(slope, rel=0.02)


@pytest.mark.parametrize("board", BOARDS.values(), ids=map(str, BOARDS))
def test_the_shipped_tables_are_its_inputs(trainer, board):
    inputs, saved = trainer.inputs.inputs_for(board), shipped(inputs_file(board))
    for name, table in inputs._asdict().items():
        assert np.array_equal(saved[name], table)


def test_a_large_network_begins_by_judging_as_its_presets_does(trainer):
    weights = trainer.starting.enlarged(shipped("standard.npz")["weights"]).astype(np.float32)
    assert weights.shape == shipped("large_standard.npz")["weights"].shape
    match, chances = match_of(Rules(arms=6), red=[], blue=[60, 82, 82, 82]), np.empty(6)
    setting, state = trainer.selfplay.setting_of(match)
    trainer.network.forward(weights, *setting, state, trainer.network.new_pass(6), chances)
    assert chances[3] > 0.9


def test_a_run_repeats_from_its_seed(trainer, monkeypatch, tmp_path):
    brief = trainer.main.STAGES[NetworkName.POINTS][-1]._replace(draws_a_step=1, least_rolls=3)
    monkeypatch.setitem(trainer.main.STAGES, NetworkName.POINTS, [brief])
    monkeypatch.setattr(trainer.selfplay, "MOST_ROLLS", 2)

    def run(seed, games):
        arguments = ["points", f"--games={games}", f"--seed={seed}", f"--out={tmp_path}"]
        result = CliRunner().invoke(trainer.main.main, arguments, catch_exceptions=False)
        assert "points, calibrating: 100%" in result.output
        return arrays_in(tmp_path, "points.npz")["weights"].tobytes()

    first = run(seed=1, games=2)
    assert run(seed=1, games=2) == first
    assert first not in (run(seed=2, games=2), run(seed=1, games=1))
