"""The recipe for each network."""

from typing import NamedTuple

from ludo.bots.hard.networks import NetworkName


class Stage(NamedTuple):
    name: str
    draws: int  # of rules and seats
    house_share: float  # of the draws
    draws_a_step: int
    least_rolls: int  # for each draw, so that rules with short games are learned as well
    rates: tuple[float, float]  # Adam's, at first and at last
    decays: tuple[float, float]  # TD's λ


def _learning(draws: int, house_share: float) -> Stage:
    return Stage("learning", draws, house_share, 2, 1, rates=(2e-3, 3e-5), decays=(0.7, 0.5))


def _calibrating(draws: int, house_share: float) -> Stage:
    """A small error in each step adds up over a game. With λ near 1, that sum is corrected."""
    return Stage("calibrating", draws, house_share, 4, 250, rates=(8e-4, 1e-5), decays=(0.7, 0.97))


def _adapting(draws: int, house_share: float) -> Stage:
    return Stage("adapting", draws, house_share, 1, 1, rates=(6e-4, 1e-5), decays=(0.6, 0.85))


STAGES = {
    NetworkName.STANDARD: [_learning(300_000, 0.45)],
    NetworkName.BEADS: [_learning(80_000, 0.55), _calibrating(40_000, 0.8)],
    NetworkName.QUICK: [_learning(110_000, 0.45), _calibrating(30_000, 0.8)],
    NetworkName.POINTS: [_learning(120_000, 0.6), _calibrating(120_000, 0.88)],
    NetworkName.LARGE_STANDARD: [_adapting(12_000, 0.35)],
    NetworkName.LARGE_QUICK: [_adapting(20_000, 0.35)],
    NetworkName.LARGE_POINTS: [_adapting(20_000, 0.45)],
}
