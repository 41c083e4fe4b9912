"""A game is a fold of its events. Events are facts: nothing here checks or refuses them."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from msgspec.structs import replace

from ludo.bots import Level
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.moves import is_forced
from ludo.game import events
from ludo.game.events import Actor, Event
from ludo.game.game import Game, Status
from ludo.game.seats import Seat, SeatKind

BOTS_WAIT_MS = 5 * 60 * 1000


def replay(log: Iterable[Event]) -> Game:
    rest = iter(log)
    created = next(rest)
    if not isinstance(created, events.GameCreated):
        raise ValueError("A log begins with game_created.")
    return reduce(apply, rest, begin(created))


def begin(created: events.GameCreated) -> Game:
    is_timed = created.options.time_limit_seconds is not None
    return Game(
        id=created.id,
        created_at=created.at,
        options=created.options,
        commitment=created.commitment,
        seats=created.seats,
        match=Match(created.rules, created.position, opened=created.opened, is_timed=is_timed),
        skips_opening=created.skips_opening,
    )


def apply(game: Game, event: Event) -> Game:
    changes = _changes(game, event)
    if (game.options.clock or game.options.bot_delay_ms) and _restarts_the_wait(game, event):
        changes["waiting_since"] = event.at
    return replace(game, version=game.version + 1, **changes)


def _changes(game: Game, event: Event) -> dict[str, Any]:
    match event:
        case events.Rolled():
            rolled = game.match.roll(event.die)
            acted = _acted(game, event.color, event.at - event.paused_ms)
            return {"match": rolled, "rolls": game.rolls + 1} | acted
        case events.Moved():
            return {"match": game.match.move(event.move)} | _acted(game, event.color, event.at)
        case events.TurnStarted():
            match = game.match.start_turn(event.color)
            return {"match": match, "timed_out": False, "has_chosen": False}
        case events.RolledForStart():
            return {"rolls": game.rolls + 1}
        case events.SeatResigned():
            resigned = {"match": game.match.resign(event.color)}
            return resigned | _departed(game, event.color) | _bots_wait(game, event)
        case events.GameStarted():
            return {"status": Status.ACTIVE, "started_at": event.at} | _without_the_vacant(game)
        case events.GameFinished():
            return {"status": Status.FINISHED, "winners": event.winners} | _ended(event)
        case events.GameAborted():
            return {"status": Status.ABORTED} | _ended(event)
        case events.LastRound():
            return {"match": game.match.call_last_round(), "last_round_called_at": event.at}
        case events.RematchCreated():
            return {"rematch_id": event.rematch_id}
        case events.GameVoided():
            return {"is_voided": True}
        case events.SeatEvent():
            return _seat_changes(game, event, game.seat(event.color))
    return {}


def _seat_changes(game: Game, event: events.SeatEvent, seat: Seat) -> dict[str, Any]:
    match event:
        case events.SeatJoined():
            return _with_seat(game, event.seat)
        case events.SeatLeft():
            return _with_seat(game, Seat(seat.color, SeatKind.OPEN))
        case events.TimedOut():
            return _with_seat(game, _after_timeout(game, seat)) | {"timed_out": True}
        case events.SeatReplaced():
            bot = replace(
                seat, kind=SeatKind.BOT, level=Level.MEDIUM, replaced=True, left=bool(event.left)
            )
            waits = _bots_wait(game, event, event.by is Actor.CLOCK)
            return _with_seat(game, bot) | _departed(game, seat.color) | waits
        case events.SeatResumed():
            seat = replace(seat, kind=SeatKind.HUMAN, level=None, replaced=False, timeouts=0)
            changes = _with_seat(game, seat) | {"departures": _departures_but(game, seat.color)}
            if game.bots_wait_until:  # nobody has played the turn that ran out, so it begins anew
                return changes | {"bots_wait_until": 0, "timed_out": False}
            return changes
    return {}  # the rest only announce what an earlier event brought about


def _departed(game: Game, color: Color) -> dict[str, Any]:
    return {"departures": (*_departures_but(game, color), color)}


def _departures_but(game: Game, color: Color) -> tuple[Color, ...]:
    return tuple(other for other in game.departures if other != color)


def _ended(event: events.GameFinished | events.GameAborted) -> dict[str, Any]:
    return {"finished_at": event.at, "end_reason": event.end_reason}


def _bots_wait(game: Game, event: events.SeatEvent, by_clock: bool = False) -> dict[str, Any]:
    """If the last person goes, and the clock has replaced them or someone before them."""
    is_anyone_away = by_clock or any(seat.can_resume and seat.timeouts for seat in game.seats)
    if is_anyone_away and game.people_playing == (event.color,):
        return {"bots_wait_until": event.at + BOTS_WAIT_MS}
    return {}


def _acted(game: Game, color: Color, at: int) -> dict[str, Any]:
    """A player's own roll or move shows that they are there. The service's ends the bots' wait."""
    options = game.options
    if not (options.clock or options.auto_roll):
        return {}
    if game.service_is_to_play:
        return {"bots_wait_until": 0}
    if options.auto_move and is_forced(game.match.current_turn.legal_moves):
        return {}
    changes: dict[str, Any] = {}
    if options.auto_roll:
        changes = {"last_choice": game.version, "has_chosen": True}
    seat, has_acted = game.seat(color), options.aborts_on_no_show or bool(options.pool_id)
    has_total = options.clock and options.clock.total_seconds
    if has_total or seat.timeouts or seat.has_acted != has_acted:
        used_ms = seat.used_ms + max(at - game.waiting_since, 0) if has_total else 0
        changes |= _with_seat(game, replace(seat, timeouts=0, has_acted=has_acted, used_ms=used_ms))
    return changes


def _after_timeout(game: Game, seat: Seat) -> Seat:
    """It has used the time that it was given, however late the timer was."""
    clock, seat = game.options.clock, replace(seat, timeouts=seat.timeouts + 1)
    if clock and clock.max_total_timeouts:
        seat = replace(seat, total_timeouts=seat.total_timeouts + 1)
    if clock and clock.total_seconds:
        seat = replace(seat, used_ms=seat.used_ms + clock.allowance_ms(seat.used_ms))
    return seat


def _with_seat(game: Game, new: Seat) -> dict[str, Any]:
    return {"seats": tuple(new if seat.color == new.color else seat for seat in game.seats)}


def _without_the_vacant(game: Game) -> dict[str, Any]:
    position = game.match.position
    dropped = [s for s in game.seats if s.is_vacant and s.color not in game.match.resigned]
    for seat in dropped:
        position = position.with_pieces(seat.color, ())
    seats = tuple(seat for seat in game.seats if seat not in dropped)
    return {"seats": seats, "match": game.match._replace(position=position)}


def _restarts_the_wait(game: Game, event: Event) -> bool:
    if isinstance(event, events.SeatReplaced | events.SeatResumed):
        return event.color == game.match.current_turn.color
    return isinstance(event, events.TurnStarted | events.Rolled | events.Moved)
