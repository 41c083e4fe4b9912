"""A game's events, as items of its app's feed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ludo.feed.model import INVITED, FeedItem, FeedResult, FeedSeat, Notice
from ludo.game import timing
from ludo.game.events import (
    Event,
    GameAborted,
    GameCreated,
    GameFinished,
    GameStarted,
    GameVoided,
    Rolled,
    SeatEvent,
    SeatJoined,
    SeatReplaced,
    TurnStarted,
)
from ludo.game.game import Game, Status
from ludo.game.results import results_of
from ludo.game.seats import Seat, SeatKind
from ludo.games.model import HostedGame


def items_for(
    before: Game | None, after: HostedGame, latest: Sequence[Event]
) -> Iterator[FeedItem]:
    game, common = after.game, _item(after, 0)
    # A seat that was just left is known by the person who left it.
    seats = (*(before.seats if before else ()), *game.seats)
    people = {seat.color: after.person_at(seat) for seat in seats if seat.has_player}
    # One request can bring many turns, and a takeover between them.
    replaced_at = {e.color: n for n, e in enumerate(latest) if isinstance(e, SeatReplaced)}
    last_turn = max((n for n, e in enumerate(latest) if isinstance(e, TurnStarted)), default=None)
    prompt = _prompt(game, latest, last_turn)
    for index, event in enumerate(latest):
        seq = game.version - len(latest) + index + 1
        item = replace(common, seq=seq, event=event, your_turn=index == prompt)
        if isinstance(event, SeatEvent) and (person := people.get(event.color)):
            item = replace(item, external_id=person.external_id, player_id=person.player_id)
        if isinstance(event, TurnStarted):
            is_replaced_later = replaced_at.get(event.color, 0) > index
            kind = SeatKind.HUMAN if is_replaced_later else game.seat(event.color).kind
            deadline = (
                _deadline(after, event, index == last_turn) if kind is SeatKind.HUMAN else None
            )
            item = replace(item, kind=kind, deadline=deadline)
        elif item.your_turn:
            item = replace(item, deadline=timing.deadline(game, after.dice))
        elif isinstance(event, SeatJoined):
            item = replace(item, name=after.name_at(event.seat))
        elif isinstance(event, GameStarted):
            item = replace(item, seats=_seats(after))
        elif isinstance(event, GameFinished | GameAborted | GameVoided):
            ladder = game.ladder(event.at) if after.is_rated else None
            item = replace(item, results=_results(after), ladder=ladder)
        yield item
        if isinstance(event, GameCreated) and game.status is Status.WAITING:
            yield from (invitation_item(after, s, event.at) for s in game.seats if s.invited)


def invitation_item(hosted: HostedGame, seat: Seat, at: int) -> FeedItem:
    """Only a game's creation invites, so it shares the seq of that event."""
    person, notice = hosted.person_at(seat), Notice(INVITED, at, seat.color)
    return replace(
        _item(hosted, 1), notice=notice, external_id=person.external_id, player_id=person.player_id
    )


def removal_item(hosted: HostedGame, removal: Notice) -> FeedItem:
    """A game that goes before it is over has no results to say who had something at stake."""
    seats = None if hosted.game.is_over else _seats(hosted)
    return replace(_item(hosted, hosted.game.version + 1), notice=removal, seats=seats)


def _item(hosted: HostedGame, seq: int) -> FeedItem:
    game, origin = hosted.game, hosted.created_by
    return FeedItem(
        game.id, seq, None, hosted.metadata, is_test=game.options.is_test, created_by=origin
    )


def _prompt(game: Game, latest: Sequence[Event], last_turn: int | None) -> int | None:
    """Which event has left the game waiting for a person, for the first time in their turn."""
    if game.turn is None or game.service_is_to_play or game.has_chosen:
        return None
    if last_turn is None and game.options.auto_roll:  # whose roll can come later than its turn
        return max((n for n, e in enumerate(latest) if isinstance(e, Rolled)), default=None)
    return last_turn


def _deadline(hosted: HostedGame, turn: TurnStarted, is_current: bool) -> int | None:
    """With auto_roll there is one only if the service's roll has left the seat a move to make."""
    options = hosted.game.options
    if options.auto_roll:
        return timing.deadline(hosted.game, hosted.dice) if is_current else None
    used_ms = hosted.game.seat(turn.color).used_ms
    return turn.at + options.clock.allowance_ms(used_ms) if options.clock else None


def _seats(hosted: HostedGame) -> tuple[FeedSeat, ...]:
    people = ((seat, hosted.person_at(seat)) for seat in hosted.game.seats)
    return tuple(FeedSeat(s.color, s.kind, p.player_id, p.external_id) for s, p in people)


def _results(hosted: HostedGame) -> tuple[FeedResult, ...]:
    game, results = hosted.game, results_of(hosted.game, hosted.disqualified)
    return tuple(
        FeedResult(
            seat.color,
            seat.kind,
            hosted.person_at(seat).player_id,
            hosted.person_at(seat).external_id,
            result.won,
            result.place,
            left=game.has_resigned(seat),
            tied=result.tied,
        )
        for seat, result in zip(game.seats, results.values(), strict=True)
    )
