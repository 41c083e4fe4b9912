"""Ratings, by OpenSkill's Plackett-Luce model, which takes teams and more than two sides."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import PlackettLuce

from ludo.engine.color import Color
from ludo.engine.rules import Rules
from ludo.game.results import Outcome, Results

# Twice the usual allowance for chance, as the dice decide much of a game.
MODEL = PlackettLuce(beta=25 / 3)
FIRST_RATING, POINTS_A_MU = 1000, 40


class Rating(Struct, frozen=True, array_like=True):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    games: int = 0

    @property
    def shown(self) -> int:
        """Uncertainty is not taken off, since then a newcomer's loss could raise their rating."""
        return round(FIRST_RATING + POINTS_A_MU * (self.mu - MODEL.mu))


def after_game(
    rules: Rules, results: Results, before: Mapping[Color, Rating]
) -> dict[Color, Rating]:
    """Nobody gains by a loss. Whoever has gone from a team is rated as if it had lost."""
    sides = sorted({tuple(sorted(rules.side(color))) for color in results})
    after = _rated(sides, [min(results[color].rank for color in side) for side in sides], before)
    for color, result in results.items():
        if result.is_gone and rules.teams:
            after[color] = _rated(sides, [1 + (color in side) for side in sides], before)[color]
        if result.outcome is Outcome.LOST:
            after[color] = replace(after[color], mu=min(after[color].mu, before[color].mu))
    return after


def _rated(
    sides: Sequence[Sequence[Color]], ranks: Sequence[int], before: Mapping[Color, Rating]
) -> dict[Color, Rating]:
    """The mean over every way to break the ties. The model's own ties pay as the worse place."""
    outcomes = [
        _rated_in_order([side for _, side in order], before)
        for order in permutations(zip(ranks, sides, strict=True))
        if [rank for rank, _ in order] == sorted(ranks)
    ]
    return {
        color: Rating(
            fmean(outcome[color].mu for outcome in outcomes),
            fmean(outcome[color].sigma for outcome in outcomes),
            before[color].games + 1,
        )
        for color in outcomes[0]
    }


def _rated_in_order(
    sides: Sequence[Sequence[Color]], before: Mapping[Color, Rating]
) -> dict[Color, Rating]:
    teams = [[MODEL.rating(before[c].mu, before[c].sigma) for c in side] for side in sides]
    return {
        color: Rating(new.mu, new.sigma)
        for side, team in zip(sides, MODEL.rate(teams), strict=True)
        for color, new in zip(side, team, strict=True)
    }
