"""The steps that change who sits where."""

from collections.abc import Sequence

from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.errors import Code, Invalid
from ludo.game import events, steps
from ludo.game.draft import Draft
from ludo.game.events import Actor, EndReason
from ludo.game.game import Game, Status
from ludo.game.options import OnResign
from ludo.game.seats import Seat, SeatKind


def open_seat(game: Game, color: Color | None, free: Sequence[Color]) -> Color:
    """The seat that a newcomer gets: the one asked for, or else the first that is free."""
    if game.is_over or free:
        game.require_waiting()
    if not free:
        raise game.conflict(Code.GAME_FULL, "Every seat is taken. Join another game.")
    if color is None or color in free:
        return color or free[0]
    advice = f"Ask for {' or '.join(free)}, or for no colour."
    if color in game.colors:
        raise game.conflict(Code.COLOR_TAKEN, f"{color} is taken. {advice}")
    raise Invalid("#/color", f"{color} has no seat in this game. {advice}")


def join(draft: Draft, seat: Seat) -> None:
    draft.game.require_waiting()
    if not draft.game.seat(seat.color).is_vacant:
        raise draft.game.conflict(Code.COLOR_TAKEN, f"{seat.color} is taken.")
    draft.add(events.SeatJoined(draft.now, seat.color, seat))


def accept_invitation(draft: Draft, color: Color, person: int | None = None) -> None:
    if (seat := draft.game.seat(color)).invited and draft.game.status is Status.WAITING:
        join(draft, replace(seat, invited=False, person=seat.person if person is None else person))


def leave(draft: Draft, color: Color, moved_to: str | None = None) -> None:
    draft.game.require_waiting()
    if draft.game.seat(color).kind is SeatKind.OPEN:
        raise draft.game.conflict(Code.NOT_YOUR_TURN, f"{color}'s seat is open already.")
    draft.add(events.SeatLeft(draft.now, color, moved_to))


def fill_with_bots(draft: Draft) -> None:
    draft.game.require_waiting()
    for seat in draft.game.seats:
        if seat.is_vacant:
            join(draft, Seat(seat.color, SeatKind.BOT, level=draft.game.options.bot_level))


def start_without_the_vacant(draft: Draft) -> None:
    game = draft.game
    game.require_waiting()
    if sum(not seat.is_vacant for seat in game.seats) < (fewest := game.match.rules.fewest_seats):
        detail = f"This game needs {fewest} players. Wait for more, or fill the seats with bots."
        raise game.conflict(Code.TOO_FEW_SEATS, detail)
    steps.start(draft)


def forfeit_the_absent(draft: Draft) -> None:
    """They resign, and the rest play. A team that lacks more players than the other loses."""
    game = draft.game
    game.require_waiting()
    absent = [seat.color for seat in game.seats if seat.is_vacant]
    if game.match.rules.teams:
        partner = game.match.rules.board.opposite
        absent = sorted(absent, key=lambda c: partner(c) not in absent)  # the first to resign loses
        if len(absent) == 2 and partner(absent[0]) not in absent:
            steps.abort(draft, Actor.CLOCK, EndReason.NO_SHOW)
            return
    for color in absent:
        draft.add(events.SeatResigned(draft.now, color, Actor.CLOCK))
    steps.start(draft)


def resign(draft: Draft, color: Color, by: Actor | None) -> None:
    game = draft.game
    game.require_playing(color)
    if game.options.on_resign is OnResign.BOT and game.seat(color).has_player:
        draft.add(events.SeatReplaced(draft.now, color, by, left=True))
    else:
        steps.resign(draft, color, by)


def hand_to_bot(draft: Draft, color: Color, by: Actor | None) -> None:
    draft.game.require_playing(color)
    if draft.game.seat(color).kind is SeatKind.HUMAN:
        draft.add(events.SeatReplaced(draft.now, color, by))


def resume(draft: Draft, color: Color) -> None:
    """Does nothing for a seat that was not replaced, so a client that wakes up may always ask."""
    draft.game.require_playing(color)
    if draft.game.seat(color).replaced:
        draft.add(events.SeatResumed(draft.now, color))


def note_rematch(draft: Draft, rematch_id: str) -> None:
    game = draft.game
    if not game.is_over:
        raise game.conflict(Code.GAME_NOT_OVER, "The game is not over. Ask again once it is.")
    if game.rematch_id is None:
        draft.add(events.RematchCreated(draft.now, rematch_id))
