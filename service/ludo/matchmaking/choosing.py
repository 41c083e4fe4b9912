"""Which table a search goes to. It needs no Redis."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ludo.games.storage.pools import Table

FIRST_GAP, LAST_GAP = 50, 400  # in rating, at the start of a search and just before it takes anyone


class Seeker(NamedTuple):
    since: int
    party_size: int = 1
    may_move: bool = False
    rating: int | None = None  # on a ladder
    holds_out_ms: int = 0
    table: Table | None = None  # where they sit already


def choose_table(
    tables: Iterable[Table], seeker: Seeker, now: int, avoided: Collection[str] = ()
) -> Table | None:
    """None to stay where they are, or else to open a table. The `avoided` are a last resort."""
    own = seeker.table
    fitting = [
        table
        for table in tables
        if table.largest_party >= seeker.party_size and not (own and own.game_id == table.game_id)
    ]
    occupied = [table for table in fitting if table.taken]
    if seeker.may_move:
        chosen = _worth_moving_to(occupied, seeker, now, avoided)
    else:
        chosen = min(
            occupied,
            key=lambda t: (t.game_id in avoided, _gap(t, seeker), t.free_seats, t.since),
            default=None,
        )
    if chosen or own:
        return chosen
    return min((t for t in fitting if not t.taken), key=lambda table: table.since, default=None)


def _worth_moving_to(
    tables: Collection[Table], seeker: Seeker, now: int, avoided: Collection[str]
) -> Table | None:
    """Everyone ranks tables alike, and moves only to a better one. So they gather, and stay."""

    def patience(table: Table) -> float:
        """From 1 down to 0. It is that of whoever has waited longer, so nobody is kept waiting."""
        waited_ms = now - min(seeker.since, table.since)
        return max(1 - waited_ms / seeker.holds_out_ms, 0) if seeker.holds_out_ms else 0

    def is_close(table: Table) -> bool:
        left = patience(table)
        return not left or _gap(table, seeker) <= LAST_GAP - left * (LAST_GAP - FIRST_GAP)

    def rank(table: Table) -> tuple[bool, bool, int, int]:
        """Those who cannot be moved get a game only if the others come to them."""
        free_seats = table.free_seats - (table is not seeker.table)  # with the seeker at it
        return patience(table) > 0, free_seats > 0, -table.staying, free_seats

    own = seeker.table
    better = [t for t in tables if is_close(t) and (own is None or rank(t) < rank(own))]
    if any(not is_close(table) and table.game_id not in avoided for table in tables):
        better = [table for table in better if table.game_id not in avoided]
    return min(
        better,
        key=lambda t: (t.game_id in avoided, rank(t), _gap(t, seeker), t.since),
        default=None,
    )


def _gap(table: Table, seeker: Seeker) -> int:
    return 0 if table.rating is None or seeker.rating is None else abs(table.rating - seeker.rating)
