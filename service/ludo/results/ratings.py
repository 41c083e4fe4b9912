"""Ratings, by OpenSkill's Plackett-Luce model, which takes teams and more than two sides."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain, permutations, product
from math import gcd
from statistics import fmean
from typing import Self

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import PlackettLuce

from ludo.engine.color import Color
from ludo.engine.rules import Rules
from ludo.game.results import Outcome, Results

# Twice the usual allowance for chance, as the dice decide much of a game.
MODEL = PlackettLuce(beta=25 / 3)
FIRST_RATING, POINTS_A_MU = 1000, 40
PROVISIONAL_GAMES = 10
# How far above a beaten opponent a matchmade win can lift a rating. The smaller is for opponents
# who are cheap to come by. With it alone, the best honest players could not be told apart.
CEILING, LOW_CEILING = 500, 200
# How much of a loss a player bears whose partner left. Friends could share out that relief.
SHARE_OF_STRANGER, SHARE_OF_FRIEND = 0.5, 0.9


class Rating(Struct, frozen=True, array_like=True):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    games: int = 0
    reached_at: int = 0  # when it became what is shown
    since: int = 0  # the end of its first game, so any earlier was on a ladder that was dropped

    @property
    def shown(self) -> int:
        """Uncertainty is not taken off, since then a newcomer's loss could raise their rating."""
        return round(FIRST_RATING + POINTS_A_MU * (self.mu - MODEL.mu))

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    def dated(self, before: "Rating", at: int) -> Self:
        """As what `before` has become at that time."""
        has_moved = self.shown != before.shown or not before.games
        since = min(before.since, at) if before.games else at
        return replace(self, reached_at=at if has_moved else before.reached_at, since=since)

    def without_game(self, change: int) -> Self:
        return replace(self, mu=self.mu - change / POINTS_A_MU, games=self.games - 1)


Ratings = Mapping[Color, Rating]
Side = tuple[Color, ...]


def after_game(
    rules: Rules, results: Results, before: Ratings, friends: Collection[Color] = ()
) -> dict[Color, Rating]:
    """Nobody gains by a loss. Whoever has gone from a team is rated as if it had lost."""
    sides = sorted({tuple(sorted(rules.side(color))) for color in results})
    after = _rated(sides, [min(results[color].rank for color in side) for side in sides], before)
    gone = [color for color, result in results.items() if result.is_gone and rules.teams]
    for color in gone:
        after[color] = _rated(sides, [1 + (color in side) for side in sides], before)[color]
    for color, result in results.items():
        if result.outcome is Outcome.LOST:
            after[color] = replace(after[color], mu=min(after[color].mu, before[color].mu))
    for leaver in gone:
        stayer = rules.board.opposite(leaver)
        if stayer not in gone and after[stayer].mu < before[stayer].mu:
            loss = min(before[color].mu - after[color].mu for color in (leaver, stayer))
            share = SHARE_OF_FRIEND if {leaver, stayer} & {*friends} else SHARE_OF_STRANGER
            after[stayer] = replace(after[stayer], mu=before[stayer].mu - share * loss)
    return after


def under_ceilings(
    rules: Rules,
    results: Results,
    before: Ratings,
    after: Ratings,
    has_met: Callable[[Color, Color], bool],
) -> dict[Color, Rating]:
    """So that beating new accounts, or the same one again and again, soon gives nothing."""

    def ceiling(color: Color, beaten: Color) -> float:
        is_cheap = before[beaten].is_provisional or has_met(color, beaten)
        return before[beaten].mu + (LOW_CEILING if is_cheap else CEILING) / POINTS_A_MU

    def capped(color: Color) -> Rating:
        rivals = (other for other in results if other not in rules.side(color))
        beaten = (rival for rival in rivals if results[rival].rank >= results[color].rank)
        most = max([before[color].mu, *(ceiling(color, rival) for rival in beaten)])
        return replace(after[color], mu=min(after[color].mu, most))

    return {color: capped(color) for color in results}


def _rated(sides: Sequence[Side], ranks: Sequence[int], before: Ratings) -> dict[Color, Rating]:
    """The mean over ways to break the ties. The model's own ties pay as the worse place."""
    ties = [
        [side for side, its_rank in zip(sides, ranks, strict=True) if its_rank == rank]
        for rank in sorted(set(ranks))
    ]
    orders = product(*(_tie_breaks(tied, before) for tied in ties))
    outcomes = [_rated_in_order([*chain(*order)], before) for order in orders]
    return {
        color: Rating(
            fmean(outcome[color].mu for outcome in outcomes),
            fmean(outcome[color].sigma for outcome in outcomes),
            before[color].games + 1,
        )
        for color in outcomes[0]
    }


def _tie_breaks(tied: Sequence[Side], before: Ratings) -> list[tuple[Side, ...]]:
    """Every order of up to four. More stand in a ring, gone round from each by each stride.

    The model goes by who is left behind each place, and 20 such orders of five leave each set
    equally often, as all 120 do. The 12 orders of six only give each side each place equally often.
    """
    if (count := len(tied)) <= 4:
        return list(permutations(tied))
    ring = sorted(tied, key=lambda side: [(before[c].mu, before[c].sigma) for c in side])
    return [
        tuple(ring[(first + stride * step) % count] for step in range(count))
        for first, stride in product(range(count), repeat=2)
        if gcd(stride, count) == 1
    ]


def _rated_in_order(sides: Sequence[Side], before: Ratings) -> dict[Color, Rating]:
    teams = [[MODEL.rating(before[c].mu, before[c].sigma) for c in side] for side in sides]
    return {
        color: Rating(new.mu, new.sigma)
        for side, team in zip(sides, MODEL.rate(teams), strict=True)
        for color, new in zip(side, team, strict=True)
    }
