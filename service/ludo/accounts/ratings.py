"""Ratings, by OpenSkill's Plackett-Luce model, which takes teams and more than two sides."""

from collections.abc import Mapping, Sequence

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
    teams = [[MODEL.rating(before[c].mu, before[c].sigma) for c in side] for side in sides]
    return {
        color: Rating(new.mu, new.sigma, before[color].games + 1)
        for side, team in zip(sides, MODEL.rate(teams, ranks), strict=True)
        for color, new in zip(side, team, strict=True)
    }
