"""An event as its app hears of it. It stands alone, since its game may be gone by then."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct

from ludo.game.events import Event, SeatEvent
from ludo.game.game import Game
from ludo.game.hosted import HostedGame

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


def items_for(
    before: Game | None, after: HostedGame, latest: Sequence[Event]
) -> Iterator[FeedItem]:
    game = after.game
    # A seat that was just left is known by the player who left it.
    known = (*(before.seats if before else ()), *game.seats)
    players = {seat.color: seat for seat in known if seat.has_player}
    for seq, event in enumerate(latest, game.version - len(latest) + 1):
        seat = players.get(event.color) if isinstance(event, SeatEvent) else None
        ids = (seat.external_id, seat.player_id) if seat else ()
        yield FeedItem(game.id, seq, event, after.metadata, *ids)


def removal_item(hosted: HostedGame, removal: Removal) -> FeedItem:
    game = hosted.game
    return FeedItem(game.id, game.version + 1, None, hosted.metadata, removal=removal)
