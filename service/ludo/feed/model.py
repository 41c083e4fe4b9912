"""An event as its app hears of it. It stands alone, since its game may be gone by then."""

from typing import get_args

from msgspec import Struct

from ludo.engine.color import Color
from ludo.game.events import Event
from ludo.game.game import Origin
from ludo.game.seats import SeatKind

EXPIRED, DELETED = "game_expired", "game_deleted"
FEED_TYPES = [*(kind.type for kind in get_args(Event)), EXPIRED, DELETED]


class Removal(Struct, frozen=True, array_like=True):
    type: str
    at: int


class FeedSeat(Struct, frozen=True, array_like=True):
    color: Color
    kind: SeatKind
    player_id: str | None
    external_id: str | None


class FeedResult(Struct, frozen=True, array_like=True):
    color: Color
    kind: SeatKind
    player_id: str | None
    external_id: str | None
    won: bool
    place: int | None
    left: bool
    tied: bool = False


class FeedItem(Struct, frozen=True, array_like=True, omit_defaults=True):
    game_id: str
    seq: int
    event: Event | None
    metadata: dict[str, str] = {}
    external_id: str | None = None
    player_id: str | None = None
    removal: Removal | None = None
    is_test: bool | None = None  # None, like the next, where it is not known
    created_by: Origin | None = None
    kind: SeatKind | None = None
    deadline: int | None = None
    results: tuple[FeedResult, ...] | None = None
    ladder: str | None = None
    name: str | None = None  # of whoever has joined
    your_turn: bool = False
    seats: tuple[FeedSeat, ...] | None = None

    @property
    def what(self) -> Event | Removal:
        what = self.event or self.removal
        assert what
        return what
