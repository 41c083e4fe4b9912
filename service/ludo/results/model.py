from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ludo.bots import Level
from ludo.engine.color import Color
from ludo.game.events import EndReason
from ludo.game.seats import SeatKind
from ludo.players.model import NO_TOTALS, Totals
from ludo.store.documents import Document


class OtherSeat(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A player is named only by their id, which means nothing once they have been deleted."""

    color: Color
    place: int
    player_id: str | None = None
    name: str | None = None  # of a seat that was no player's
    level: Level | None = None  # of one that was a bot's from the start


class PlayerResult(Struct, frozen=True, array_like=True, omit_defaults=True):
    game_id: str
    finished_at: int
    end_reason: EndReason | None
    color: Color
    won: bool
    place: int
    opponents: tuple[OtherSeat, ...]
    partner: OtherSeat | None = None
    ladder: str | None = None
    rating_change: int | None = None
    tied: bool = False
    is_voided: bool = False

    @property
    def place_in_list(self) -> tuple[int, str]:
        return self.finished_at, self.game_id

    def voided(self) -> Self:
        change = None if self.rating_change is None else 0
        return replace(self, won=False, tied=False, rating_change=change, is_voided=True)


class Share(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What a game gave to one player."""

    color: Color
    player_id: str
    totals: Totals
    rating_change: int | None = None
    kind: SeatKind = SeatKind.HUMAN  # of their seat, at the end
    left: bool = False

    @classmethod
    def of(
        cls,
        result: PlayerResult,
        player_id: str,
        totals: Totals = NO_TOTALS,
        kind: SeatKind = SeatKind.HUMAN,
        left: bool = False,
    ) -> Self:
        """`totals` has what a result does not tell, such as the dice."""
        won, tied = int(result.won), int(result.tied)
        totals = replace(totals, games_played=1, games_won=won, games_tied=tied)
        return cls(result.color, player_id, totals, result.rating_change, kind, left)


class Ledger(Document, frozen=True):
    """What a finished game gave to its players, so that it can be voided after it has gone."""

    app_id: str
    finished_at: int
    ladder: str | None = None
    shares: tuple[Share, ...] = ()
    holders: tuple[Color, ...] = ()  # the seats whose players still have the game in their results
    voided_at: int | None = None
