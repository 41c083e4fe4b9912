"""Lists of an app's players, a page at a time."""

from typing import NamedTuple

from ludo.context import Context
from ludo.players import external_ids, storage, usecases
from ludo.players.model import Player
from ludo.schemas import cursors
from ludo.store import limits
from ludo.store.indexes import id_in, member_in, read_index
from ludo.store.limits import Limit


class Page(NamedTuple):
    players: list[Player]
    next_cursor: str | None = None


def page(
    context: Context,
    limit: int,
    cursor: str | None = None,
    external_id: str | None = None,
    banned: bool | None = None,
) -> Page:
    if external_id is None:
        found = _newest(context, banned, limit, cursor)
    else:
        found = Page(_with_external_id(context, external_id))
    return found._replace(players=[p for p in found.players if banned in (None, p.banned)])


def _newest(context: Context, banned: bool | None, limit: int, cursor: str | None) -> Page:
    names = storage.app_indexes(context.require_app(), banned)
    limits.charge(context, Limit.COSTLY, limit // 25)
    after = member_in(cursor, "player")
    members = read_index(context.services.database, names, after, None, limit + 1)
    found = storage.find_players(context.services, map(id_in, members[:limit]))
    return Page(
        [player for player_id, player in found.items() if player.id == player_id],
        cursors.encode(members[limit - 1]) if members[limit:] else None,
    )


def _with_external_id(context: Context, external_id: str) -> list[Player]:
    if context.player:
        own = usecases.get(context, "me")
        return [own] if own.external_id == external_id else []
    holder = external_ids.holder_of(context.services, context.require_app(), external_id)
    return [holder] if holder and not holder.is_placeholder else []  # which a guest can still take
