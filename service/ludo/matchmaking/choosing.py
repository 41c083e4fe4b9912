"""Which table a search goes to. It needs no Redis."""

from collections.abc import Iterable
from typing import NamedTuple


class Table(NamedTuple):
    """A waiting game, as its pool lists it."""

    game_id: str
    created_at: int
    free_seats: int
    has_pair: bool  # two partners' seats are free


def choose_table(tables: Iterable[Table], party_size: int, teams: bool) -> Table | None:
    """The fullest with room, and then the oldest, so one table fills before the next opens."""
    needs_pair = teams and party_size > 1
    fitting = (t for t in tables if t.free_seats >= party_size and (t.has_pair or not needs_pair))
    return min(fitting, key=lambda table: (table.free_seats, table.created_at), default=None)
