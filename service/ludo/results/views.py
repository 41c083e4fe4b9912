"""Players' results and totals, and the rows of ladders."""

from collections.abc import Mapping

from msgspec.structs import asdict

from ludo.game.results import Outcome
from ludo.game.seats import SeatKind
from ludo.players.model import Player, Totals
from ludo.results.model import OtherSeat, PlayerResult
from ludo.results.ratings import Rating
from ludo.schemas.json import Json, present, timestamp


def result_json(
    result: PlayerResult, others: Mapping[str, Player], *, with_ids: bool, for_app: bool
) -> Json:
    def other(seat: OtherSeat) -> Json:
        player = others.get(seat.player_id or "")
        return present(
            color=seat.color,
            kind=SeatKind.BOT if seat.level else SeatKind.HUMAN,
            place=seat.place,
            name=player.name or player.seat_name if player else seat.name,
            level=seat.level,
            player_id=player.id if player and with_ids else None,
            external_id=player.external_id if player and for_app else None,
        )

    return present(
        game_id=result.game_id,
        finished_at=timestamp(result.finished_at),
        end_reason=result.end_reason,
        color=result.color,
        outcome=Outcome.of(None if result.is_voided else result.place, result.won, result.tied),
        won=result.won,
        place=result.place,
        opponents=[other(seat) for seat in result.opponents],
        partner=result.partner and other(result.partner),
        ladder=result.ladder,
        rating_change=result.rating_change,
    )


def stats_json(totals: Totals, ratings: Mapping[str, int]) -> Json:
    return {**asdict(totals), "ratings": ratings}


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
        provisional=rating.is_provisional,
    )
