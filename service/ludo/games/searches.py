"""Waiting at a matchmaking table: searches that lapse, seats kept for friends, and bots.

Renewing a search is no event, so this works on the hosted game.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ludo.engine.board import Board
from ludo.engine.color import Color
from ludo.game.commands import Abort, Command, Leave, Start
from ludo.game.events import Actor
from ludo.game.game import Status
from ludo.games.model import FormerSearch, HostedGame, Search

KEPT_MS = 60_000  # unless the search has a wait of its own
LONGEST_KEPT_MS = 10 * 60_000  # however often it is renewed, since strangers may be waiting too
FORMER_KEPT = 16


class Step(NamedTuple):
    at: int
    command: Command | None  # None frees the seats that are kept until then


def next_step(hosted: HostedGame) -> Step | None:
    """Of steps that fall due together, bots come before a lapse, so that the seeker gets a game."""
    game, searches = hosted.game, hosted.searches
    if game.status is not Status.WAITING:
        return None
    if game.options.pool_id and hosted.is_worn_out:  # so that nobody waits there for ever
        return Step(game.created_at, Abort(Actor.SERVICE))
    steps = [Step(_kept_until(search), None) for search in searches if search.kept]
    if not steps:  # bots wait for friends
        steps = [Step(seat.bots_at, Start(with_bots=True)) for seat in game.seats if seat.bots_at]
    steps += [
        Step(search.renewed_at + search.wait_ms, Leave(search.colors[0]))
        for search in searches
        if search.wait_ms
    ]
    return min(steps, key=lambda step: step.at, default=None)


def without_kept_seats(hosted: HostedGame, until: int) -> HostedGame:
    searches = (replace(s, kept=()) if _kept_until(s) <= until else s for s in hosted.searches)
    return replace(hosted, searches=tuple(searches))


def before_losing_seat(hosted: HostedGame, leave: Leave) -> HostedGame:
    """Notes a search that is about to lapse or move."""
    person, tokens = hosted.game.seat(leave.color).person, hosted.seat_token_hashes
    former = FormerSearch(person, tokens.get(leave.color, b""), leave.moved_to)
    return replace(hosted, former_searches=(*hosted.former_searches, former)[-FORMER_KEPT:])


def before_taking_seat(hosted: HostedGame, player_id: str | None) -> HostedGame:
    """Only the old tokens of a player who comes back are still told what became of their search."""
    if (own := hosted.former_search_of(player_id)) is None:
        return hosted
    kept = (replace(each, person=None) if each is own else each for each in hosted.former_searches)
    return replace(hosted, former_searches=tuple(kept))


def search_of(hosted: HostedGame, color: Color) -> Search | None:
    return next((search for search in hosted.searches if color in search.colors), None)


def with_search(hosted: HostedGame, search: Search, now: int) -> HostedGame:
    """Adds or renews it, in place of any that has one of its seats."""
    if hosted.game.status is not Status.WAITING:
        return hosted
    others = (other for other in hosted.searches if not set(other.colors) & set(search.colors))
    return replace(hosted, searches=(*others, replace(search, renewed_at=now)))


def seats_for(hosted: HostedGame, size: int, own: Search | None = None) -> tuple[Color, ...] | None:
    """The seats for a party, or None if it does not fit. Those that it has already come first."""
    chosen = [*own.colors] if own else []
    free = [c for c in (*(own.kept if own else ()), *hosted.free_seats) if c not in chosen]
    if len(chosen) + len(free) < size:
        return None
    if not (rules := hosted.game.match.rules).teams:
        return tuple(chosen + free)[: max(size, len(chosen))]
    while len(chosen) < size:
        color = _next_in_teams(rules.board, chosen, free, wants_pair=size - len(chosen) > 1)
        chosen.append(color)
        free.remove(color)
    has_pair = any(rules.board.opposite(color) in chosen for color in chosen)
    return tuple(chosen) if size == 1 or has_pair else None


def _next_in_teams(
    board: Board, chosen: Sequence[Color], free: Sequence[Color], wants_pair: bool
) -> Color:
    """Friends sit opposite. A lone player joins another, which leaves a pair of seats whole."""
    partners = [partner for partner in map(board.opposite, chosen) if partner in free]
    suited = [color for color in free if (board.opposite(color) in free) == wants_pair]
    return (partners or suited or free)[0]


def _kept_until(search: Search) -> int:
    return min(search.renewed_at + (search.wait_ms or KEPT_MS), search.began_at + LONGEST_KEPT_MS)
