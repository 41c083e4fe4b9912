"""The indexes that matchmaking reads: each pool's tables, and each app's searches.

A pool's tables are on one shard. Its index has each in a few orders, with all that a choice needs.
"""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from ludo.game.game import Game, Status
from ludo.game.options import Options
from ludo.game.seats import Seat
from ludo.games.model import HostedGame
from ludo.store import keys
from ludo.store.redis.database import Command

TABLES, SEARCHES = "tables:{}", "searches:{}"  # by pool; by app
EMPTY, FULLEST, RATED = "e", "f", "r"  # how the members of each order begin
# How many are read in an order. More than one, since a table may have someone who is blocked.
FULLEST_READ, NEAREST_READ = 16, 4


class Table(NamedTuple):
    """A waiting game, as its pool lists it."""

    game_id: str
    free_seats: int
    largest_party: int  # that fits. In teams, a party needs two partners' seats.
    taken: int  # with the seats that are kept for friends
    staying: int  # of those, the seats whose people cannot come to another table
    since: int  # when its longest wait began
    rating: int | None = None  # the mean of its searches'


def table_of(hosted: HostedGame) -> Table:
    game, free, searches = hosted.game, hosted.free_seats, hosted.searches
    rules = game.match.rules
    lacks_pair = rules.teams and not any(rules.board.opposite(color) in free for color in free)
    taken = len(game.seats) - len(free)
    ratings = [search.rating for search in searches if search.rating is not None]
    return Table(
        game.id,
        len(free),
        min(len(free), 1) if lacks_pair else len(free),
        taken,
        taken - sum(search.is_movable and not search.barred_from for search in searches),
        min((search.began_at for search in searches), default=game.created_at),
        round(fmean(ratings)) if ratings else None,
    )


def table_in(member: bytes) -> Table:
    listing, _, game_id = member.decode().partition(":")
    return Table(game_id, *map(int, listing.split()[1:]))


def entries_of(hosted: HostedGame) -> Iterator[tuple[str, str]]:
    """For a matchmade game: the names of indexes, each with a member."""
    game, options = hosted.game, hosted.game.options
    searches = SEARCHES.format(options.app_id)
    for seat in game.seats:
        if (player_id := hosted.person_at(seat).player_id) and is_searching(game, seat):
            yield searches, f"{_among(options)}{player_id}:{game.id}"
        if game.status is Status.WAITING and options.queue and seat.is_occupied:
            yield searches, f"{_waiting_in(options.queue)}{seat.color}:{game.id}"
    if game.status is Status.WAITING and hosted.free_seats:
        table = table_of(hosted)
        facts = " ".join(str(fact) for fact in table[1:] if fact is not None)
        for order in _orders(table):
            yield TABLES.format(options.pool_id), f"{order}{table.since:013} {facts}:{game.id}"


def is_searching(game: Game, seat: Seat) -> bool:
    """A search lasts until its first action, as the player may not know of the match."""
    is_out = game.is_over or seat.left or not game.match.is_playing(seat.color)
    return not (is_out or seat.has_acted)


def tables_key(shard: int, options: Options) -> str:
    return keys.shared(shard, TABLES.format(options.pool_id))


def tables_for(shard: int, options: Options, party_size: int, rating: int | None) -> list[Command]:
    """Reads the tables that a search chooses among, which are few however many are waiting."""
    ranges: list[tuple[str | int, ...]] = [
        (f"[{FULLEST}{party_size}", f"({FULLEST}~", "BYLEX", "LIMIT", 0, FULLEST_READ),
        (f"[{EMPTY}", f"({EMPTY}~", "BYLEX", "LIMIT", 0, 1),
    ]
    if rating is not None:
        own, few = _by_rating(rating), ("LIMIT", 0, NEAREST_READ)
        ranges.append((f"[{own}", f"({RATED}~", "BYLEX", *few))
        ranges.append((f"({own}", f"[{RATED}", "BYLEX", "REV", *few))
    return [("ZRANGE", tables_key(shard, options), *each) for each in ranges]


def searches_of(shard: int, options: Options, player_id: str) -> Command:
    """Reads where a player `is_searching`, among a pool's tables or a queue's on this shard."""
    start = f"{_among(options)}{player_id}"
    return ("ZRANGE", searches_key(shard, options.app_id), f"[{start}", f"({start}~", "BYLEX")


def count_waiting(shard: int, app_id: str, queue: str) -> Command:
    start = _waiting_in(queue)
    return ("ZLEXCOUNT", searches_key(shard, app_id), f"[{start}", f"({start}~")


def searches_key(shard: int, app_id: str | None) -> str:
    return keys.shared(shard, SEARCHES.format(app_id))


def _orders(table: Table) -> Iterator[str]:
    yield f"{FULLEST}{table.largest_party}{table.free_seats}" if table.taken else EMPTY
    if table.rating is not None:
        yield _by_rating(table.rating)


def _by_rating(rating: int) -> str:
    return f"{RATED}{500_000 + rating:06}"  # which can be negative


def _waiting_in(queue: str) -> str:
    return f"waiting{keys.digest(queue).hex()}"


def _among(options: Options) -> str | None:
    """A queue keeps its name when an edit gives it a new pool."""
    return options.pool_id if options.queue is None else keys.digest(options.queue).hex()
