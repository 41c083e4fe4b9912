"""An event as its app hears of it. It stands alone, since its game may be gone by then."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct

from ludo.game.events import Event, SeatEvent
from ludo.game.game import Game

EXPIRED, DELETED = "game_expired", "game_deleted"
FEED_TYPES = [*(kind.type for kind in get_args(Event)), EXPIRED, DELETED]


class Removal(Struct, frozen=True, array_like=True):
    type: str
    at: int


class FeedItem(Struct, frozen=True, array_like=True, omit_defaults=True):
    game_id: str
    seq: int
    event: Event | None
    metadata: dict[str, str] = {}
    external_id: str | None = None
    player_id: str | None = None
    removal: Removal | None = None
    metadata_id: bytes = b""  # as stored, in place of metadata that is too long to repeat

    @property
    def what(self) -> Event | Removal:
        what = self.event or self.removal
        assert what
        return what


def items_for(before: Game | None, after: Game, latest: Sequence[Event]) -> Iterator[FeedItem]:
    # A seat that was just left is known by the player who left it.
    known = (*(before.seats if before else ()), *after.seats)
    players = {seat.color: seat for seat in known if seat.has_player}
    for seq, event in enumerate(latest, after.version - len(latest) + 1):
        seat = players.get(event.color) if isinstance(event, SeatEvent) else None
        ids = (seat.external_id, seat.player_id) if seat else ()
        yield FeedItem(after.id, seq, event, after.options.metadata, *ids)


def removal_item(game: Game, removal: Removal) -> FeedItem:
    return FeedItem(game.id, game.version + 1, None, game.options.metadata, removal=removal)
