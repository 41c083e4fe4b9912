"""The recipe: each network goes through two stages."""

from collections.abc import Mapping
from typing import NamedTuple

from ludo.engine.rules import Preset


class Stage(NamedTuple):
    name: str
    draws: Mapping[Preset, int]  # of rules and seats
    draws_a_step: int
    house_shares: Mapping[Preset, float]  # of the draws. `points` also plays others' limits.
    least_rolls: int  # for each draw, so that rules with short games are learned as well
    rates: tuple[float, float]  # Adam's, at first and at last
    decays: tuple[float, float]  # TD's λ


def _by_preset(*values: float) -> dict:
    return dict(zip(Preset, values, strict=True))


STAGES = (
    Stage(
        "learning",
        draws=_by_preset(300_000, 80_000, 110_000, 120_000),
        draws_a_step=2,
        house_shares=_by_preset(0.45, 0.55, 0.45, 0.6),
        least_rolls=1,
        rates=(2e-3, 3e-5),
        decays=(0.7, 0.5),
    ),
    # A small error in each step adds up over a game. With λ near 1, that sum is what is corrected.
    Stage(
        "calibrating",
        draws=_by_preset(60_000, 40_000, 30_000, 120_000),
        draws_a_step=4,
        house_shares=_by_preset(0.7, 0.8, 0.8, 0.88),
        least_rolls=250,
        rates=(8e-4, 1e-5),
        decays=(0.7, 0.97),
    ),
)
