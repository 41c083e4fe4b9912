from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import numpy as np

from ludo.engine.rules import Preset
from scripts.training import engine_play, selfplay
from scripts.training.board import COMPILED, terms_of
from scripts.training.inputs import NOTHING, inputs_for
from scripts.training.network import HIDDEN

WEIGHTS = Path(__file__).parents[2] / "service/ludo/bots/hard/weights"
GAMES = {
    Preset.STANDARD: 560_000,
    Preset.BEADS: 120_000,
    Preset.QUICK: 120_000,
    Preset.POINTS: 40_000,
}
THREADS = 2  # part of the recipe: each has its own seeds, and their gradients are added in order
GAMES_A_THREAD = 16
FIRST_RATE, LAST_RATE = 3e-3, 5e-5
FIRST_DECAY, LAST_DECAY = 0.9, 0.6  # TD's λ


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
        weights = train(preset, games or GAMES[preset], seed)
        own, pair, turn, _ = inputs_for(preset)
        tables = {"own": own, "pair": pair, "turn": turn, "weights": weights.astype(np.float16)}
        np.savez_compressed(out / f"{preset}.npz", allow_pickle=False, **tables)


def train(preset: Preset, games: int, seed: int) -> np.ndarray:
    inputs, random = inputs_for(preset), np.random.default_rng(seed)
    learn, terms = (
        (selfplay.learn, terms_of(preset)) if preset in COMPILED else (engine_play.learn, preset)
    )
    weights = random.normal(0, 0.02, (inputs.rows + 1, HIDDEN)).astype(np.float32)
    weights[NOTHING] = 0
    weights[-1] = np.resize([0.15, -0.15], HIDDEN)
    weights[-1, 0] = 1
    mean, spread = np.zeros_like(weights), np.zeros_like(weights)
    steps = max(games // (THREADS * GAMES_A_THREAD), 1)

    def play(seed: int, decay: float) -> tuple[np.ndarray, float]:
        gradient = np.zeros_like(weights)
        return gradient, learn(weights, inputs, terms, seed, GAMES_A_THREAD, decay, gradient)

    errors: list[float] = []
    with ThreadPoolExecutor(THREADS if preset in COMPILED else 1) as pool:
        for step in range(1, steps + 1):
            done = step / steps
            seeds = random.integers(2**32, size=THREADS).tolist()
            decay = FIRST_DECAY + (LAST_DECAY - FIRST_DECAY) * done
            gradients, step_errors = zip(*pool.map(play, seeds, [decay] * THREADS), strict=True)
            gradient = sum(gradients)
            # Adam, with a floor that keeps a rare fact from leaping on little evidence.
            mean += 0.2 * (gradient - mean)
            spread += 0.005 * (gradient**2 - spread)
            rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** done
            weights -= rate * mean / (np.sqrt(spread / (1 - 0.995**step)) + 0.02)
            errors += step_errors
            if step * 100 // steps > (step - 1) * 100 // steps:
                played = step * THREADS * GAMES_A_THREAD
                click.echo(
                    f"{preset} {done:4.0%}: {played} games, TD error {np.mean(errors) ** 0.5:.4f}"
                )
                errors.clear()
    return weights


if __name__ == "__main__":
    main()
