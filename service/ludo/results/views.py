"""Players' results and totals, and the rows of ladders."""

from collections.abc import Mapping

from msgspec.structs import asdict

from ludo.engine.color import Color
from ludo.feed.model import FeedResult
from ludo.game.results import Outcome
from ludo.game.seats import SeatKind
from ludo.players.model import Person, Player
from ludo.results.model import OtherSeat, PlayerResult, Score, Totals
from ludo.results.ratings import Rating
from ludo.schemas.json import Json, present, timestamp


def with_outcome(result: PlayerResult | FeedResult) -> Json:
    fields = asdict(result)
    outcome = Outcome.of(result.place, result.won, fields.pop("tied"))
    return present(**fields, outcome=outcome)


def result_json(result: PlayerResult, others: Mapping[tuple[str, Color], Person]) -> Json:
    def other(seat: OtherSeat) -> Json:
        person = others.get((result.game_id, seat.color), Person(name=seat.name))
        return present(
            color=seat.color,
            kind=SeatKind.BOT if seat.level else SeatKind.HUMAN,
            place=seat.place,
            name=person.name,
            level=seat.level,
            **person.identity._asdict(),
        )

    return present(
        **with_outcome(result)
        | {
            "finished_at": timestamp(result.finished_at),
            "opponents": [other(seat) for seat in result.opponents],
            "partner": result.partner and other(result.partner),
        }
    )


def stats_json(score: Score, totals: Totals, ratings: Mapping[str, int]) -> Json:
    return {**score._asdict(), **asdict(totals), "ratings": ratings}


def ladder_row_json(
    rank: int, player: Player, rating: Rating, *, for_app: bool, with_profile: bool
) -> Json:
    return present(
        rank=rank,
        player_id=player.id,
        external_id=player.external_id if for_app else None,
        name=player.name,
        profile=(player.profile or None) if with_profile else None,
        rating=rating.shown,
        games=rating.games,
    )
