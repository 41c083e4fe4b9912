"""What a search asks for, whether a caller spells it out or an app has stored it as a queue."""

from typing import Any, NamedTuple

from msgspec import Struct

from ludo.engine.rules import STANDARD, Rules
from ludo.game.options import PUBLIC_CLOCK, Options

QUEUE_WAIT_SECONDS = 60


class TableWanted(NamedTuple):
    """Only searches that agree on all of this meet."""

    seat_count: int
    rules: Rules = STANDARD
    options: Options = Options(clock=PUBLIC_CLOCK)
    pool: str = ""


class Wait(NamedTuple):
    party_size: int = 1
    wait_seconds: float | None = None
    bots_after_seconds: float | None = None


class Queue(Struct, frozen=True):
    table: TableWanted
    wait: Wait
    as_sent: dict[str, Any]  # to show to its app


class QueueChoice(NamedTuple):
    """A queue, with the little that a caller may add to it."""

    queue: str
    pool: str = ""
    party_size: int | None = None
