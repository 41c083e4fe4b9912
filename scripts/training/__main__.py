from pathlib import Path
from random import Random

import click
import numpy as np

from ludo.engine.rules import Preset, Rules
from scripts.training.games import new_game
from scripts.training.inputs import inputs_for
from scripts.training.learning import add_gradient, descend
from scripts.training.network import HIDDEN, LAYERS
from scripts.training.selfplay import play, setting_of
from scripts.training.stages import STAGES, Stage

WEIGHTS = Path(__file__).parents[2] / "service/ludo/bots/hard/weights"
# Some moves are made at random, so that it also knows the positions that weak players reach.
SLIPS, CARELESS_GAMES = 0.01, 0.25


@click.command()
@click.argument("presets", nargs=-1, type=click.Choice([str(preset) for preset in Preset]))
@click.option("--games", type=click.IntRange(1), help="Draws for each stage, in place of its own.")
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=WEIGHTS)
def main(presets: tuple[str, ...], games: int | None, seed: int, out: Path) -> None:
    """Train the hard bot by self-play, for each preset or for those named."""
    out.mkdir(parents=True, exist_ok=True)
    for preset in map(Preset, presets or Preset):
        weights = first_weights(preset, seed)
        for number, stage in enumerate(STAGES[preset]):
            weights = train(preset, stage, weights, games or stage.draws, seed + number)
        own, pair, turn, left, _ = inputs_for(Rules.resolve(preset).board)
        tables = {"own": own, "pair": pair, "turn": turn, "left": left, "weights": weights}
        np.savez_compressed(out / f"{preset}.npz", allow_pickle=False, **tables)


def first_weights(preset: Preset, seed: int) -> np.ndarray:
    """Most rows begin as zeros, so a fact that never comes up has no effect."""
    inputs, normal = inputs_for(Rules.resolve(preset).board), np.random.default_rng(seed).normal
    weights = np.zeros((inputs.rows + LAYERS, HIDDEN), np.float32)
    weights[inputs.own] = normal(0, 0.05, (len(inputs.own), HIDDEN))
    weights[inputs.rows :] = normal(0, 0.08, (LAYERS, HIDDEN))
    return weights


def train(preset: Preset, stage: Stage, weights: np.ndarray, draws: int, seed: int) -> np.ndarray:
    weights, random = weights.astype(np.float32), Random(seed)
    gradient, mean, spread = (np.zeros_like(weights) for _ in range(3))
    (first_rate, last_rate), (first_decay, last_decay) = stage.rates, stage.decays
    steps, errors = max(draws // stage.draws_a_step, 1), []
    for step in range(1, steps + 1):
        done = step / steps
        decay = first_decay + (last_decay - first_decay) * done
        for _ in range(stage.draws_a_step):
            setting, start = setting_of(new_game(preset, random, stage.house_share))
            is_careless, rolls = random.random() < CARELESS_GAMES, 0
            slips = np.array([random.random() if is_careless else SLIPS for _ in range(4)])
            while rolls < stage.least_rolls:
                game = play(weights, *setting, start, slips, random.getrandbits(32))
                add_gradient(weights, *setting, game, decay, gradient)
                errors.append(np.mean(game.errors**2))
                rolls += len(game.errors)
        descend(
            weights, gradient, mean, spread, first_rate * (last_rate / first_rate) ** done, step
        )
        if step * 100 // steps > (step - 1) * 100 // steps:
            click.echo(f"{preset}, {stage.name}: {done:.0%}, TD error {np.mean(errors) ** 0.5:.4f}")
            errors.clear()
    return weights.astype(np.float16)


if __name__ == "__main__":
    main()
