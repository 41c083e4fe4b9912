"""A player's results and ratings."""

from typing import NamedTuple

from msgspec.structs import replace

from ludo.apps.policy import shows_player_ids
from ludo.context import Context
from ludo.players import storage as players
from ludo.players.model import Player
from ludo.results.model import PlayerResult
from ludo.results.storage import ladders
from ludo.results.storage import results as stored_results
from ludo.schemas import cursors
from ludo.store.commit import Commit


class Results(NamedTuple):
    items: list[PlayerResult]
    others: dict[str, Player]  # by the id that the results have
    shows_ids: bool
    next_cursor: str | None


def results(context: Context, player: Player, limit: int, cursor: str | None = None) -> Results:
    services = context.services
    found = stored_results.read(services.database, player.id)
    if cursor is not None:
        last = cursors.decode(cursor, tuple[int, str])
        found = [result for result in found if result.place_in_list < last]
    page = found[:limit]
    seats = (seat for result in page for seat in (*result.opponents, result.partner) if seat)
    others = players.find_players(services, (seat.player_id for seat in seats if seat.player_id))
    next_cursor = cursors.encode(page[-1].place_in_list) if found[limit:] else None
    return Results(page, others, shows_player_ids(context), next_cursor)


def ratings(context: Context, player: Player) -> dict[str, int]:
    """By ladder. The player forgets any that has been dropped, unless they change meanwhile."""
    found = ladders.ratings_of(context.services.database, player)
    if len(found) < len(player.ladders):
        players.stage(commit := Commit(allow_oom=True), player, replace(player, ladders=(*found,)))
        commit.send(context.services.database)
    return {name: rating.shown for name, rating in found.items()}
