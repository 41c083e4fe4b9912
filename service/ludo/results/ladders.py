"""Reading and dropping an app's ladders."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from ludo.apps.storage import find_app
from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.game.options import LADDER_NAME, LADDER_NAME_RULE
from ludo.players.model import Player
from ludo.players.storage import find_players
from ludo.results.ratings import Rating
from ludo.results.storage import Ladder
from ludo.schemas import cursors
from ludo.store import keys, limits
from ludo.store.limits import Limit

Offset = Annotated[int, Meta(ge=0, le=2**31)]


class Row(NamedTuple):
    rank: int
    player: Player
    rating: Rating


class LadderPage(NamedTuple):
    rows: list[Row]
    next_cursor: str | None
    shows_profiles: bool


def page(
    context: Context, name: str, limit: int, cursor: str | None = None, around: str | None = None
) -> LadderPage:
    if (app := find_app(context.services, context.app_id)) is None:
        code = Code.FORBIDDEN if context.has_account else Code.UNAUTHORIZED
        raise Refusal(code, "Ladders belong to apps. Send an app key or its player's token.")
    ladder = _ladder(context, name)
    limits.charge(context, Limit.COSTLY, 1 + limit // 25)
    if cursor is not None:  # it wins, so that a client may page on with the rest of its query
        offset = cursors.decode(cursor, tuple[Offset])[0]
    else:
        offset = 0 if around is None else _offset_of(context, ladder, around) // limit * limit
    ids = ladder.page(offset, limit + 1)
    ratings = ladder.ratings(ids[:limit])
    players = find_players(context.services, ratings)
    # A ban or a deletion may not have reached the ladder yet.
    shown = (player for id_, player in players.items() if id_ == player.id and not player.banned)
    rows = [Row(rank, player, ratings[player.id]) for rank, player in enumerate(shown, offset + 1)]
    next_cursor = cursors.encode([offset + limit]) if ids[limit:] else None
    return LadderPage(rows, next_cursor, app.public_players)


def delete(context: Context, name: str) -> None:
    context.require_app()
    _ladder(context, name).delete()


def _ladder(context: Context, name: str) -> Ladder:
    if not LADDER_NAME.fullmatch(name):
        raise Refusal(Code.NOT_FOUND, f"No ladder can have this name. {LADDER_NAME_RULE}")
    return Ladder(context.services.database, context.app_id, name)


def _offset_of(context: Context, ladder: Ladder, around: str) -> int:
    player_id = context.player.id if context.player and around == "me" else around
    if not keys.is_id("player", player_id):
        raise Invalid("#/around", "Must be a player's id, or `me` with a player token.")
    if (offset := ladder.offset_of(player_id)) is None:
        raise Refusal(Code.NOT_FOUND, "That player is not on this ladder. Leave out around.")
    return offset
