from msgspec import Struct

from ludo.bots import Level
from ludo.engine.color import Color
from ludo.game.events import EndReason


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

    @property
    def place_in_list(self) -> tuple[int, str]:
        return self.finished_at, self.game_id
