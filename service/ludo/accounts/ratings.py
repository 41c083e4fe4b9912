"""Ratings, by OpenSkill's Plackett-Luce model, which takes teams and more than two sides."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import PlackettLuce

from ludo.engine.color import Color
from ludo.game import standings
from ludo.game.events import Event, SeatReplaced, SeatResigned
from ludo.game.game import Game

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
    game: Game, log: Sequence[Event], before: Mapping[Color, Rating]
) -> dict[Color, Rating]:
    """Whoever left, or had a bot in their seat at the end, ranks last and cannot gain."""
    went_at = {e.color: n for n, e in enumerate(log) if isinstance(e, SeatResigned | SeatReplaced)}
    gone = [s.color for s in game.seats if s.replaced or standings.has_left(game, s)]
    if game.match.rules.teams:
        teams = [game.colors[0::2], game.colors[1::2]]
        after = _rated(teams, [1 if set(team) & set(game.winners) else 2 for team in teams], before)
        for color in gone:  # as if their team had lost
            after[color] = _rated(teams, [1 + (color in team) for team in teams], before)[color]
        return after
    places = standings.places(game)
    places |= {color: len(places) + len(log) - went_at[color] for color in gone}  # earliest last
    after = _rated([[color] for color in places], list(places.values()), before)
    return after | {c: replace(after[c], mu=min(after[c].mu, before[c].mu)) for c in gone}


def _rated(
    sides: Sequence[Sequence[Color]], ranks: list[float], before: Mapping[Color, Rating]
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
