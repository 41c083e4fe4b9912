"""An event as its app hears of it. It stands alone, since its game may be gone by then."""

from collections.abc import Collection
from typing import get_args

from msgspec import Struct

from ludo.engine.color import Color
from ludo.game.events import Event
from ludo.game.game import Origin
from ludo.game.seats import SeatKind

EXPIRED, DELETED = "game_expired", "game_deleted"
BANNED, UNBANNED, PLAYER_DELETED = "player_banned", "player_unbanned", "player_deleted"
PLAYER_TYPES = (BANNED, UNBANNED, PLAYER_DELETED)
INVITED = "seat_invited"
# A reader who names no types may count on each item being one step of one game.
ON_REQUEST = (*PLAYER_TYPES, INVITED)
FEED_TYPES = [*(kind.type for kind in get_args(Event)), EXPIRED, DELETED, *ON_REQUEST]


def is_wanted(item_type: str, named_types: Collection[str] | None) -> bool:
    return item_type in named_types if named_types else item_type not in ON_REQUEST


class Notice(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Something that happened, and is in no game's log."""

    type: str
    at: int
    color: Color | None = None
    ban_reason: str | None = None
    banned_until: int | None = None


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
    game_id: str | None  # None, like the next, if it is about a player
    seq: int | None
    event: Event | None
    metadata: dict[str, str] = {}
    external_id: str | None = None
    player_id: str | None = None
    notice: Notice | None = None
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
    def what(self) -> Event | Notice:
        what = self.event or self.notice
        assert what
        return what
