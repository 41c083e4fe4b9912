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

WEIGHTS = Path(__file__).parents[2] / "service/ludo/bots/hard/weights"
GAMES = {
    Preset.STANDARD: 300_000,
    Preset.BEADS: 80_000,
    Preset.QUICK: 110_000,
    Preset.POINTS: 120_000,
}
GAMES_A_STEP = 2
FIRST_RATE, LAST_RATE = 2e-3, 3e-5
FIRST_DECAY, LAST_DECAY = 0.7, 0.5  # TD's λ
# Some moves are made at random, so that it also knows the positions that weak players reach.
SLIPS, CARELESS_GAMES = 0.01, 0.25


@click.command()
@click.argument("presets", nargs=-1, type=click.Choice([str(preset) for preset in Preset]))
@click.option(
    "--games", type=click.IntRange(1), help="For each preset, in place of its own number."
)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=WEIGHTS)
def main(presets: tuple[str, ...], games: int | None, seed: int, out: Path) -> None:
    """Train the hard bot by self-play, for each preset or for those named."""
    out.mkdir(parents=True, exist_ok=True)
    for preset in map(Preset, presets or Preset):
        weights = train(preset, games or GAMES[preset], seed).astype(np.float16)
        own, pair, turn, left, _ = inputs_for(Rules.resolve(preset).board)
        tables = {"own": own, "pair": pair, "turn": turn, "left": left, "weights": weights}
        np.savez_compressed(out / f"{preset}.npz", allow_pickle=False, **tables)


def train(preset: Preset, games: int, seed: int) -> np.ndarray:
    inputs, random = inputs_for(Rules.resolve(preset).board), Random(seed)
    # Most rows begin as zeros, so a fact that never comes up has no effect.
    weights = np.zeros((inputs.rows + LAYERS, HIDDEN), np.float32)
    normal = np.random.default_rng(seed).normal
    weights[inputs.own] = normal(0, 0.05, (len(inputs.own), HIDDEN))
    weights[inputs.rows :] = normal(0, 0.08, (LAYERS, HIDDEN))
    gradient, mean, spread = (np.zeros_like(weights) for _ in range(3))
    steps, errors = max(games // GAMES_A_STEP, 1), []
    for step in range(1, steps + 1):
        done = step / steps
        for _ in range(GAMES_A_STEP):
            setting, start = setting_of(new_game(preset, random))
            is_careless = random.random() < CARELESS_GAMES
            slips = np.array([random.random() if is_careless else SLIPS for _ in range(4)])
            game = play(weights, *setting, start, slips, random.getrandbits(32))
            decay = FIRST_DECAY + (LAST_DECAY - FIRST_DECAY) * done
            add_gradient(weights, *setting, game, decay, gradient)
            errors.append(np.mean(game.errors**2))
        descend(
            weights, gradient, mean, spread, FIRST_RATE * (LAST_RATE / FIRST_RATE) ** done, step
        )
        if step * 100 // steps > (step - 1) * 100 // steps:
            error = np.mean(errors) ** 0.5
            click.echo(f"{preset} {done:4.0%}: {step * GAMES_A_STEP} games, TD error {error:.4f}")
            errors.clear()
    return weights


if __name__ == "__main__":
    main()
