"""Lists of games, a page at a time."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.game.game import Status
from ludo.games.model import HostedGame
from ludo.games.storage import indexes
from ludo.players.lookup import identity_of
from ludo.schemas import cursors
from ludo.store import keys, limits
from ludo.store.limits import Limit

MEMBER = re.compile(rf"[0-9]+:game_{keys.ID_BODY}")


class Page(NamedTuple):
    games: list[HostedGame]
    now: int
    next_cursor: str | None


def lobby(context: Context, limit: int, cursor: str | None = None) -> Page:
    context.admit()
    return _page(context, [keys.lobby_index(context.app_id)], None, limit, cursor)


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
    if context.player:
        identity = context.player.identity
        if external_id not in (None, identity.external_id) or player_id not in (
            None,
            identity.player_id,
        ):
            detail = "A player lists only their own games. Leave out external_id and player_id."
            raise Refusal(Code.FORBIDDEN, detail)
    elif context.account is None:
        raise Refusal(Code.UNAUTHORIZED, "Send an app key or a player token.")
    elif external_id is not None or player_id is not None:
        identity = identity_of(context, external_id, player_id)
    elif turn:
        raise Invalid("#/turn", "With an app key, say whose turn by external_id or player_id.")
    else:
        return _page(context, [keys.app_index(context.require_app(), status)], None, limit, cursor)
    names = [keys.PLAYER_GAMES.format(h) for h in indexes.handles(context.app_id, identity)]
    return _page(context, names, _ranks(status, mine=bool(turn)), limit, cursor)


def _ranks(status: Status | None, mine: bool) -> range | None:
    if status is None and not mine:
        return None
    rank = indexes.RANKS[status or Status.ACTIVE]
    first = indexes.MY_TURN if status in (None, Status.ACTIVE) else rank
    return range(first, (indexes.MY_TURN if mine else rank) + 1)


def _page(
    context: Context, names: Sequence[str], ranks: range | None, limit: int, cursor: str | None
) -> Page:
    limits.charge(context, Limit.COSTLY, 1 + limit // 25)
    start, end = ("", None) if ranks is None else (str(ranks.start), str(ranks.stop))
    if cursor is not None:
        if not MEMBER.fullmatch(last := cursors.decode(cursor, str)):
            raise cursors.bad_cursor()
        start = max(start, last)
    members = indexes.read_index(context.services.database, names, start, end, limit + 1)
    shown = members[:limit]
    game_ids = dict.fromkeys(member.partition(":")[2] for member in shown)
    now, games = context.services.games.read_many(list(game_ids))

    def belongs(hosted: HostedGame) -> bool:
        """A game may have expired, or have moved on since the index was read.

        One in which a linked guest has two seats is shown only at the more urgent.
        """
        entries = [
            member
            for name, member in indexes.entries_of(hosted)
            if name in names and (ranks is None or int(member[0]) in ranks)
        ]
        was_shown = len(entries) > 1 and min(entries) <= start
        return hosted.expires_at > now and bool(entries) and not was_shown

    return Page(
        list(filter(belongs, games)), now, cursors.encode(shown[-1]) if members[limit:] else None
    )
