"""An event as its app hears of it. It stands alone, since its game may be gone by then."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game import timing
from ludo.game.events import Event, GameAborted, GameFinished, SeatEvent, SeatReplaced, TurnStarted
from ludo.game.game import Game
from ludo.game.results import is_rated, results_of
from ludo.game.seats import SeatKind
from ludo.games.model import HostedGame, Origin

EXPIRED, DELETED = "game_expired", "game_deleted"
FEED_TYPES = [*(kind.type for kind in get_args(Event)), EXPIRED, DELETED]


class Removal(Struct, frozen=True, array_like=True):
    type: str
    at: int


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
    is_test: bool | None = None  # None, like the next, in what release 1.0.0 wrote
    created_by: Origin | None = None
    kind: SeatKind | None = None
    deadline: int | None = None
    results: tuple[FeedResult, ...] | None = None
    ladder: str | None = None

    @property
    def what(self) -> Event | Removal:
        what = self.event or self.removal
        assert what
        return what


def items_for(
    before: Game | None, after: HostedGame, latest: Sequence[Event]
) -> Iterator[FeedItem]:
    game, common = after.game, _item(after, 0)
    # A seat that was just left is known by the player who left it, unless they have been deleted.
    left = (seat for seat in (before.seats if before else ()) if seat.ids in after.former_players)
    players = {seat.color: seat for seat in (*left, *game.seats) if seat.has_player}
    # One request can bring many turns, and a takeover between them.
    replaced_at = {e.color: n for n, e in enumerate(latest) if isinstance(e, SeatReplaced)}
    last_turn = max((n for n, e in enumerate(latest) if isinstance(e, TurnStarted)), default=None)
    for index, event in enumerate(latest):
        item = replace(common, seq=game.version - len(latest) + index + 1, event=event)
        if isinstance(event, SeatEvent) and (seat := players.get(event.color)):
            item = replace(item, external_id=seat.external_id, player_id=seat.player_id)
        if isinstance(event, TurnStarted):
            is_replaced_later = replaced_at.get(event.color, 0) > index
            kind = SeatKind.HUMAN if is_replaced_later else game.seat(event.color).kind
            deadline = (
                _deadline(after, event, index == last_turn) if kind is SeatKind.HUMAN else None
            )
            item = replace(item, kind=kind, deadline=deadline)
        elif isinstance(event, GameFinished | GameAborted):
            ladder = game.options.ladder if is_rated(after) else None
            item = replace(item, results=_results(after), ladder=ladder)
        yield item


def removal_item(hosted: HostedGame, removal: Removal) -> FeedItem:
    return replace(_item(hosted, hosted.game.version + 1), removal=removal)


def _item(hosted: HostedGame, seq: int) -> FeedItem:
    game, origin = hosted.game, hosted.created_by
    return FeedItem(
        game.id, seq, None, hosted.metadata, is_test=game.options.is_test, created_by=origin
    )


def _deadline(hosted: HostedGame, turn: TurnStarted, is_current: bool) -> int | None:
    """With auto_roll there is one only if the service's roll has left the seat a move to make."""
    options = hosted.game.options
    if options.auto_roll:
        return timing.deadline(hosted.game, hosted.dice) if is_current else None
    return turn.at + options.clock.seconds * 1000 if options.clock else None


def _results(hosted: HostedGame) -> tuple[FeedResult, ...]:
    game, results = hosted.game, results_of(hosted.game, hosted.disqualified)
    return tuple(
        FeedResult(
            seat.color,
            seat.kind,
            *seat.ids,
            result.won,
            result.place,
            left=seat.left or seat.color in game.match.resigned,
            tied=result.tied,
        )
        for seat, result in zip(game.seats, results.values(), strict=True)
    )
