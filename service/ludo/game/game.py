from enum import StrEnum

from msgspec import Struct

from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.turn import Turn
from ludo.game.options import Options
from ludo.game.refusals import Code, Conflict
from ludo.game.seats import Seat

MAX_EVENTS = 20_000
LONGEST_LOG = MAX_EVENTS + 100  # the action that reaches the limit is finished first


class Status(StrEnum):
    WAITING = "waiting"
    ACTIVE = "active"
    FINISHED = "finished"
    ABORTED = "aborted"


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

    @property
    def colors(self) -> tuple[Color, ...]:
        return tuple(seat.color for seat in self.seats)

    @property
    def turn(self) -> Turn | None:
        return self.match.turn if self.status is Status.ACTIVE else None

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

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
