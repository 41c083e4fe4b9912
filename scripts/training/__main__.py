from pathlib import Path
from random import Random

import click
import numpy as np

from ludo.bots.hard.networks import NetworkName, inputs_file
from ludo.engine.rules import Rules
from scripts.training.games import new_game
from scripts.training.inputs import LARGE_BOARDS, inputs_for
from scripts.training.learning import add_gradient, descend
from scripts.training.selfplay import play, setting_of
from scripts.training.stages import STAGES, Stage
from scripts.training.starting import enlarged, random_weights

WEIGHTS = Path(__file__).parents[2] / "service/ludo/bots/hard/weights"
# Some moves are made at random, so that it also knows the positions that weak players reach.
SLIPS, CARELESS_GAMES = 0.01, 0.25


@click.command()
@click.argument("networks", nargs=-1, type=click.Choice([str(name) for name in NetworkName]))
@click.option("--games", type=click.IntRange(1), help="Draws for each stage, in place of its own.")
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=WEIGHTS)
def main(networks: tuple[str, ...], games: int | None, seed: int, out: Path) -> None:
    """Train the hard bot by self-play: all its networks, or those named."""
    out.mkdir(parents=True, exist_ok=True)
    for network in map(NetworkName, networks or NetworkName):
        boards = LARGE_BOARDS if network.is_large else [Rules.resolve(network.preset).board]
        weights = first_weights(network, seed, out)
        for number, stage in enumerate(STAGES[network]):
            weights = train(network, stage, weights, games or stage.draws, seed + number)
        np.savez_compressed(out / network.file, allow_pickle=False, weights=weights)
        for board in boards:
            np.savez_compressed(out / inputs_file(board), **inputs_for(board)._asdict())


def first_weights(network: NetworkName, seed: int, out: Path) -> np.ndarray:
    """A large network begins from its preset's: the one in `out`, or else the shipped one."""
    if not network.is_large:
        return random_weights(Rules.resolve(network.preset).board, seed)
    file = NetworkName(network.preset).file
    with np.load(out / file if (out / file).exists() else WEIGHTS / file) as saved:
        return enlarged(saved["weights"])


def train(
    network: NetworkName, stage: Stage, weights: np.ndarray, draws: int, seed: int
) -> np.ndarray:
    weights, random = weights.astype(np.float32), Random(seed)
    gradient, mean, spread = (np.zeros_like(weights) for _ in range(3))
    (first_rate, last_rate), (first_decay, last_decay) = stage.rates, stage.decays
    steps, errors = max(draws // stage.draws_a_step, 1), []
    for step in range(1, steps + 1):
        done = step / steps
        decay = first_decay + (last_decay - first_decay) * done
        for _ in range(stage.draws_a_step):
            setting, start = setting_of(new_game(network, random, stage.house_share))
            is_careless, rolls = random.random() < CARELESS_GAMES, 0
            slips = np.array(
                [random.random() if is_careless else SLIPS for _ in range(setting[1].arms)]
            )
            while rolls < stage.least_rolls:
                game = play(weights, *setting, start, slips, random.getrandbits(32))
                add_gradient(weights, *setting, game, decay, gradient)
                errors.append(np.mean(game.errors**2))
                rolls += len(game.errors)
        descend(
            weights, gradient, mean, spread, first_rate * (last_rate / first_rate) ** done, step
        )
        if step * 100 // steps > (step - 1) * 100 // steps:
            click.echo(
                f"{network}, {stage.name}: {done:.0%}, TD error {np.mean(errors) ** 0.5:.4f}"
            )
            errors.clear()
    return weights.astype(np.float16)


if __name__ == "__main__":
    main()
