from enum import StrEnum

from msgspec import Struct

from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.turn import Turn
from ludo.errors import Code, Conflict, Invalid
from ludo.game.events import EndReason
from ludo.game.options import Options
from ludo.game.seats import Seat, SeatKind

MAX_EVENTS = 20_000
LONGEST_LOG = MAX_EVENTS + 2100  # the action that reaches the limit is finished first


class Status(StrEnum):
    WAITING = "waiting"
    ACTIVE = "active"
    FINISHED = "finished"
    ABORTED = "aborted"


class Origin(StrEnum):
    """Who made a game."""

    APP = "app"
    PLAYER = "player"
    MATCHMAKING = "matchmaking"


class Game(Struct, frozen=True, omit_defaults=True):
    """The fold of a game's events, and nothing else."""

    id: str
    created_at: int
    options: Options
    commitment: str
    seats: tuple[Seat, ...]  # in play order
    match: Match
    skips_opening: bool = False
    status: Status = Status.WAITING
    version: int = 1
    rolls: int = 0
    winners: tuple[Color, ...] = ()
    waiting_since: int = 0  # for the next roll or move; kept only where a clock or a delay needs it
    timed_out: bool = False  # so the service plays the rest of this turn
    rematch_id: str | None = None
    bots_wait_until: int = 0  # for someone to resume, once the clock has replaced everyone
    last_choice: int = 0  # the version at a person's latest move; kept only with auto_roll
    has_chosen: bool = False  # in this turn; likewise
    started_at: int | None = None
    finished_at: int | None = None
    end_reason: EndReason | None = None
    last_round_called_at: int | None = None
    departures: tuple[Color, ...] = ()  # who has resigned or has a bot in their seat, oldest first
    is_voided: bool = False

    @property
    def colors(self) -> tuple[Color, ...]:
        return tuple(seat.color for seat in self.seats)

    @property
    def turn(self) -> Turn | None:
        return self.match.turn if self.status is Status.ACTIVE else None

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def ends_at(self) -> int | None:
        """When the last round is called."""
        if self.started_at is None or self.options.time_limit_seconds is None:
            return None
        due = self.started_at + self.options.time_limit_seconds * 1000
        # In an import the call can be the earlier, since all its history is dated at once.
        return due if self.last_round_called_at is None else min(due, self.last_round_called_at)

    @property
    def open_seats(self) -> list[Color]:
        return [seat.color for seat in self.seats if seat.kind is SeatKind.OPEN]

    @property
    def service_is_to_play(self) -> bool:
        if (turn := self.turn) is None:
            return False
        rolls_for_all = self.options.auto_roll and not turn.legal_moves
        return rolls_for_all or self.timed_out or self.seat(turn.color).kind is SeatKind.BOT

    @property
    def people_playing(self) -> tuple[Color, ...]:
        people = (seat.color for seat in self.seats if seat.is_occupied)
        return tuple(filter(self.match.is_playing, people))

    def ladder(self, now: int) -> str | None:
        """While the game waits, the one that it would be on if it began now."""
        return self.options.ladder_at(self.started_at or self.finished_at or now)

    def has_resigned(self, seat: Seat) -> bool:
        return seat.left or seat.color in self.match.resigned

    def seat(self, color: Color) -> Seat:
        for seat in self.seats:
            if seat.color == color:
                return seat
        raise Invalid("#/color", f"{color} has no seat; the seats are {', '.join(self.colors)}.")

    def conflict(self, code: Code, detail: str) -> Conflict:
        return Conflict(code, detail, self.version)

    def require_not_over(self) -> None:
        if self.is_over:
            detail = f"The game is {self.status}. Create a new one to play on."
            raise self.conflict(Code.GAME_NOT_ACTIVE, detail)

    def require_active(self) -> None:
        self.require_not_over()
        if self.status is Status.WAITING:
            raise self.conflict(
                Code.GAME_NOT_ACTIVE, "The game has not started. Wait until it does."
            )

    def require_playing(self, color: Color) -> None:
        self.require_active()
        if not self.match.is_playing(color) or self.seat(color).left:
            raise self.conflict(Code.NOT_YOUR_TURN, f"{color} is no longer playing.")

    def require_waiting(self) -> None:
        if self.status is not Status.WAITING:
            raise self.conflict(Code.GAME_NOT_WAITING, f"The game is {self.status} already.")

    def require_version(self, expected: int | None) -> None:
        if expected not in (None, self.version):
            detail = (
                f"The game is at version {self.version}, not {expected}. Fetch it and look again."
            )
            raise self.conflict(Code.VERSION_CONFLICT, detail)
