"""A player's results and totals."""

from typing import NamedTuple

from ludo.context import Context
from ludo.engine.color import Color
from ludo.players import lookup
from ludo.players.model import Identity, Person, Player
from ludo.results.model import Career, PlayerResult, Totals
from ludo.results.storage import Ladder
from ludo.schemas import cursors
from ludo.store import careers, documents
from ludo.store.services import Services


class Results(NamedTuple):
    items: list[PlayerResult]
    others: dict[
        tuple[str, Color], Person
    ]  # by game and seat, with just what the caller may see of each
    next_cursor: str | None


def results(context: Context, player: Player, limit: int, cursor: str | None = None) -> Results:
    found = careers.results(context.services.database, career_ids(player.app_id, player.identity))
    if cursor is not None:
        last = cursors.decode(cursor, tuple[int, str])
        found = [result for result in found if careers.place_in_list(result) < last]
    page = found[:limit]
    next_cursor = cursors.encode(careers.place_in_list(page[-1])) if found[limit:] else None
    return Results(page, _others_in(context, page), next_cursor)


def totals(services: Services, player: Player) -> Totals:
    return sum((c.totals for c in _careers(services, player.app_id, player.identity)), Totals())


def ratings(services: Services, player: Player) -> dict[str, int]:
    """By ladder."""
    return {
        name: rating.shown
        for name in ladders_of(services, player.app_id, player.identity)
        for rating in Ladder(services.database, player.app_id, name).ratings([player.id]).values()
    }


def ladders_of(services: Services, app_id: str | None, identity: Identity) -> list[str]:
    return sorted(
        {name for career in _careers(services, app_id, identity) for name in career.ladders}
    )


def career_ids(app_id: str | None, identity: Identity) -> list[str]:
    """Their own, and that of the seats that their external id had before it was theirs."""
    player_id, external_id = identity
    owners = (player_id, external_id and lookup.id_for(app_id, external_id))
    return [careers.id_for(owner) for owner in dict.fromkeys(owners) if owner]


def _careers(services: Services, app_id: str | None, identity: Identity) -> list[Career]:
    refs = [documents.career(career_id) for career_id in career_ids(app_id, identity)]
    return list(documents.load_many(services.database, refs).values())


def _others_in(context: Context, page: list[PlayerResult]) -> dict[tuple[str, Color], Person]:
    database, app = context.services.database, context.services.accounts.app(context.app_id)
    seats = [
        (result, seat.color, documents.career(seat.career_id))
        for result in page
        for seat in (*result.opponents, result.partner)
        if seat and seat.career_id
    ]
    found = documents.load_many(database, list({ref for _, _, ref in seats}))
    ids = {career.player_id for career in found.values() if career.player_id}
    players = {
        p.id: p for p in documents.load_many(database, [*map(documents.player, ids)]).values()
    }

    def shown(career: Career) -> Person:
        player = players.get(career.player_id or "")
        identity = player.identity if player else Identity(None, career.external_id)
        if not context.is_app:
            identity = Identity(identity.player_id if app and app.public_players else None, None)
        return Person(identity, (player and player.name) or career.name)

    return {
        (result.game_id, color): shown(found[ref])
        for result, color, ref in seats
        if ref in found and found[ref].since <= result.finished_at
    }
