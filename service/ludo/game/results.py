"""How each person did. Games, feeds, totals, ratings and pictures all show what this says."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from ludo.engine.color import Color
from ludo.game.events import Actor, EndReason, Event, SeatReplaced, SeatResigned
from ludo.game.game import Game, Status


class Outcome(StrEnum):
    WON = "won"
    TIED = "tied"  # shares first place with a rival
    LOST = "lost"
    VOID = "void"

    @classmethod
    def of(cls, place: int | None, won: bool, tied: bool) -> "Outcome":
        if place is None:
            return cls.VOID
        return cls.WON if won else cls.TIED if tied else cls.LOST


class SeatResult(NamedTuple):
    outcome: Outcome
    place: int | None = None  # shared by equals
    rank: int = 0  # as `place`, but someone is first even if everyone has gone
    is_gone: bool = False  # its person left, was banned, or had a bot in their seat at the end

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def tied(self) -> bool:
        return self.outcome is Outcome.TIED


Results = Mapping[Color, SeatResult]


def results_of(game: Game, disqualified: Sequence[Color] = ()) -> Results:
    """In play order, and empty until the game is over.

    Whoever has gone has lost, whatever their colour did on the board, and the rest move up.
    """
    if game.status is not Status.FINISHED or game.is_voided:
        return dict.fromkeys(game.colors if game.is_over else (), SeatResult(Outcome.VOID))
    rules, gone = game.match.rules, (*game.departures, *disqualified)
    on_board = {} if rules.teams else game.match.places()

    def order(color: Color) -> tuple[bool, int]:
        if color in gone:
            return True, -gone.index(color)  # the first to go comes last
        return False, 0 if color in game.winners else on_board.get(color, len(game.seats))

    places = {c: 1 + sum(order(other) < order(c) for other in game.colors) for c in game.colors}

    def result(color: Color) -> SeatResult:
        if color in gone:  # not first, even if everyone has gone
            return SeatResult(Outcome.LOST, max(places[color], 2), places[color], is_gone=True)
        if places[color] > 1:
            return SeatResult(Outcome.LOST, places[color], places[color])
        is_shared = any(places[rival] == 1 for rival in places if rival not in rules.side(color))
        return SeatResult(Outcome.TIED if is_shared else Outcome.WON, 1, 1)

    return {color: result(color) for color in game.colors}


def first_places(results: Results) -> list[Color]:
    """Who has won or tied."""
    return [color for color, result in results.items() if result.place == 1]


def seat_places(game: Game, results: Results) -> Mapping[Color, int | None]:
    """The places that seats show: those that the board has settled, until results overrule it."""
    on_board = game.match.places()
    if results and game.match.rules.teams:
        return {color: result.place for color, result in results.items()}
    if game.status is Status.FINISHED:
        return {color: results[color].place for color in on_board}
    return on_board


def no_shows(game: Game) -> list[Color]:
    """The seats that forfeited by never joining, or whose absence aborted the game."""
    if game.status is Status.ABORTED and game.end_reason is not EndReason.NO_SHOW:
        return []
    if game.status is Status.ABORTED and game.match.turn:
        return [game.match.turn.color]
    return [seat.color for seat in game.seats if seat.invited]


def losses_on_time(game: Game, log: Sequence[Event]) -> list[Color]:
    """The seats that the clock resigned, or gave to a bot that still had them at the end."""
    put_out_by = {e.color: e.by for e in log if isinstance(e, SeatResigned | SeatReplaced)}
    gone = game.departures if game.status is Status.FINISHED else ()
    return [color for color in gone if put_out_by.get(color) is Actor.CLOCK]
