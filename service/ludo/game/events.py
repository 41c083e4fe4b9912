"""What can happen in a game. An event's `seq` is its place in the log, so it is not stored.

A game has about 1,100 events, so each is stored as a bare array led by its tag. Hence a tag is
never reused, and a new field goes last, with a default.
"""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct

from ludo.engine.color import Color
from ludo.engine.moves import Move
from ludo.engine.position import Position
from ludo.engine.rules import Rules
from ludo.engine.turn import PassReason
from ludo.game.options import Options
from ludo.game.seats import Seat


class Actor(StrEnum):
    """Who brought an event about."""

    SEAT = "seat"
    HOST = "host"
    APP = "app"
    CLOCK = "clock"
    SERVICE = "service"


class EndReason(StrEnum):
    # Daily counts are stored in this order.
    HOME = "home"
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"
    NO_SHOW = "no_show"
    ABORTED = "aborted"
    EVENT_LIMIT = "event_limit"
    POINTS = "points"


class _Event(Struct, frozen=True, array_like=True, omit_defaults=True, tag_field="tag"):
    type: ClassVar[str]
    at: int


class SeatEvent(_Event, frozen=True):
    color: Color


class DieEvent(SeatEvent, frozen=True):
    die: int
    salt: str | None = None
    scripted: bool = False


class GameCreated(_Event, frozen=True, tag=1):
    type = "game_created"
    id: str
    rules: Rules
    seats: tuple[Seat, ...]
    position: Position
    options: Options
    commitment: str
    skips_opening: bool = False  # a game set up in a position has no roll-off
    opened: tuple[Color, ...] = ()  # the home paths that it was set up with open


class GameStarted(_Event, frozen=True, tag=2):
    """Seats that are still vacant are dropped, unless they have forfeited."""

    type = "game_started"


class RolledForStart(DieEvent, frozen=True, tag=3):
    type = "rolled_for_start"


class TurnStarted(SeatEvent, frozen=True, tag=4):
    type = "turn_started"


class Rolled(DieEvent, frozen=True, tag=5):
    type = "rolled"
    paused_ms: int = 0  # of the wait for it, while a test game had no dice


class Moved(SeatEvent, frozen=True, tag=6):
    type = "moved"
    move: Move


class TurnPassed(SeatEvent, frozen=True, tag=7):
    type = "turn_passed"
    reason: PassReason


class SeatFinished(SeatEvent, frozen=True, tag=8):
    type = "seat_finished"


class SeatResigned(SeatEvent, frozen=True, tag=9):
    type = "seat_resigned"
    by: Actor | None = None


class GameFinished(_Event, frozen=True, tag=10):
    type = "game_finished"
    winners: tuple[Color, ...]
    end_reason: EndReason | None = None


class GameAborted(_Event, frozen=True, tag=11):
    type = "game_aborted"
    by: Actor | None = None
    end_reason: EndReason | None = None


class SeatJoined(SeatEvent, frozen=True, tag=12):
    type = "seat_joined"
    seat: Seat


class SeatLeft(SeatEvent, frozen=True, tag=13):
    type = "seat_left"
    moved_to: str | None = None  # the game at which its player's search goes on


class TimedOut(SeatEvent, frozen=True, tag=14):
    type = "timed_out"


class SeatReplaced(SeatEvent, frozen=True, tag=15):
    type = "seat_replaced"
    by: Actor | None = None
    left: bool | None = None  # true if for good


class SeatResumed(SeatEvent, frozen=True, tag=16):
    type = "seat_resumed"


class RematchCreated(_Event, frozen=True, tag=17):
    type = "rematch_created"
    rematch_id: str


class LastRound(_Event, frozen=True, tag=18):
    """The time limit has passed, so the round in progress is the last."""

    type = "last_round"


class GameVoided(_Event, frozen=True, tag=19):
    """Its app has annulled a finished game."""

    type = "game_voided"


Event = (
    GameCreated
    | GameStarted
    | RolledForStart
    | TurnStarted
    | Rolled
    | Moved
    | TurnPassed
    | SeatFinished
    | SeatResigned
    | GameFinished
    | GameAborted
    | SeatJoined
    | SeatLeft
    | TimedOut
    | SeatReplaced
    | SeatResumed
    | RematchCreated
    | LastRound
    | GameVoided
)
