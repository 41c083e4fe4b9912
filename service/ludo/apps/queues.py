"""What a search asks for, whether a caller spells it out or an app has stored it as a queue."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from ludo.engine.rules import STANDARD, Rules
from ludo.game.options import PUBLIC_CLOCK, Options
from ludo.game.seats import MAX_SEATS

QUEUE_WAIT_SECONDS = 60
RATING_WAIT_SECONDS = 20
MOST_QUEUES = LONGEST_QUEUE_NAME = 64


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
    rating_wait_seconds: float = RATING_WAIT_SECONDS


class Queue(Struct, frozen=True):
    table: TableWanted
    wait: Wait
    as_sent: dict[str, Any]  # to show to its app
    pools: Sequence[str] | None = None  # those that a player may ask for
    max_party_size: int | None = None

    def allows_pool(self, pool: str) -> bool:
        """On a ladder, a private pool or a party must not let a player pick their opponent."""
        if self.pools is None and not self.table.options.ladder:
            return True
        return pool in ("", *(self.pools or ()))

    @property
    def largest_party(self) -> int:
        if self.max_party_size or not self.table.options.ladder:
            return self.max_party_size or MAX_SEATS
        return max(2 if self.table.rules.teams else 1, self.wait.party_size)


class QueueChoice(NamedTuple):
    """A queue, with the little that a caller may add to it."""

    queue: str
    pool: str = ""
    party_size: int | None = None
