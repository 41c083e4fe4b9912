"""Lists of games, a page at a time."""

import re
from typing import NamedTuple

from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.game.game import Status
from ludo.games.model import HostedGame
from ludo.games.storage import indexes, reading
from ludo.players import external_ids
from ludo.schemas import cursors
from ludo.store import keys, limits
from ludo.store.indexes import read_index
from ludo.store.limits import Limit
from ludo.store.services import Services

MEMBER = re.compile(rf"[0-9]+:game_{keys.ID_BODY}")
GAMES_LOOKED_AT = 200


class Page(NamedTuple):
    games: list[HostedGame]
    now: int
    next_cursor: str | None


def lobby(context: Context, limit: int, cursor: str | None = None) -> Page:
    context.admit()
    return _page(context, indexes.lobby_index(context.app_id), None, limit, cursor)


def own_games(
    context: Context,
    limit: int,
    cursor: str | None = None,
    status: Status | None = None,
    turn: str | None = None,
    external_id: str | None = None,
    player_id: str | None = None,
) -> Page:
    """An app's, newest first; or a player's, most urgent first."""
    if own := context.player:
        whose: str | None = own.id
        if external_id not in (None, own.external_id) or player_id not in (None, own.id):
            detail = "A player lists only their own games. Leave out external_id and player_id."
            raise Refusal(Code.FORBIDDEN, detail)
    elif not context.has_account:
        raise Refusal(Code.UNAUTHORIZED, "Send an app key or a player token.")
    elif external_id is not None or player_id is not None:
        whose = external_ids.id_named(context, external_id, player_id)
    elif turn:
        raise Invalid("#/turn", "With an app key, say whose turn by external_id or player_id.")
    else:
        return _page(context, indexes.app_index(context.require_app(), status), None, limit, cursor)
    name = indexes.PLAYER_GAMES.format(whose)  # which is empty for a player who is not known
    return _page(context, name, _ranks(status, mine=bool(turn)), limit, cursor)


def last_played(services: Services, player_id: str) -> int:
    """When an event last happened in one of the player's more urgent games, or 0."""
    ids = indexes.games_of(services.database, player_id, GAMES_LOOKED_AT, ever=True)
    return max((h.last_event_at for h in reading.read_many(services.database, ids)), default=0)


def _ranks(status: Status | None, mine: bool) -> range | None:
    if status is None and not mine:
        return None
    rank = indexes.RANKS[status or Status.ACTIVE]
    first = indexes.MY_TURN if status in (None, Status.ACTIVE) else rank
    return range(first, (indexes.MY_TURN if mine else rank) + 1)


def _page(context: Context, name: str, ranks: range | None, limit: int, cursor: str | None) -> Page:
    limits.charge(context, Limit.COSTLY, 1 + limit // 25)
    start, end = ("", None) if ranks is None else (str(ranks.start), str(ranks.stop))
    if cursor is not None:
        if not MEMBER.fullmatch(last := cursors.decode(cursor, str)):
            raise cursors.bad_cursor()
        start = max(start, last)
    database = context.services.database
    members = read_index(database, [name], start, end, limit + 1)
    shown = members[:limit]
    games, now = reading.read_many(database, [*map(indexes.game_id_in, shown)]), database.now()

    def belongs(hosted: HostedGame) -> bool:
        """A game may have expired, or have moved on since the index was read."""
        member = dict(indexes.entries_of(hosted)).get(name)
        return hosted.expires_at > now and bool(member and (not ranks or int(member[0]) in ranks))

    return Page(
        list(filter(belongs, games)), now, cursors.encode(shown[-1]) if members[limit:] else None
    )
