"""Listing, reading and dropping an app's ladders."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo.apps.storage import app_of
from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.game.options import LADDER_NAME, LADDER_NAME_RULE
from ludo.players.model import Player
from ludo.players.storage import find_player, find_players
from ludo.results.ratings import Rating
from ludo.results.storage import ladders as storage
from ludo.results.storage.ladders import Ladder, player_id_in, standing_of
from ludo.schemas import cursors
from ludo.store import keys, limits
from ludo.store.limits import Limit

ROWS_A_UNIT = 25  # of the allowance for costly requests


class Row(NamedTuple):
    rank: int
    player: Player
    rating: Rating


class Cursor(NamedTuple):
    """A place just before a standing, and which way to read from it."""

    standing: str
    is_backwards: bool = False


class LadderPage(NamedTuple):
    rows: list[Row]
    previous_cursor: str | None = None
    next_cursor: str | None = None


def names(
    context: Context, limit: int, cursor: str | None = None
) -> tuple[dict[str, int], str | None]:
    """Each with how many players it shows, and the next cursor."""
    database, app_id = context.services.database, app_of(context, "Ladders").id
    limits.charge(context, Limit.COSTLY, 2 + limit // ROWS_A_UNIT)
    after = "" if cursor is None else cursors.decode(cursor, str)
    found = storage.names_of(database, app_id, after, limit + 1)
    sizes = storage.sizes_of(database, [Ladder(database, app_id, name) for name in found[:limit]])
    next_cursor = cursors.encode(found[limit - 1]) if found[limit:] else None
    return dict(zip(found, sizes, strict=False)), next_cursor


def page(
    context: Context,
    name: str,
    limit: int,
    cursor: str | None = None,
    around: str | None = None,
    player_ids: Sequence[str] | None = None,
) -> LadderPage:
    ladder = _ladder(context, name)
    limits.charge(context, Limit.COSTLY, 1 + len(player_ids or range(limit)) // ROWS_A_UNIT)
    if player_ids is not None:
        if cursor or around:
            raise Invalid("#/player_ids", "These rows are all on one page. Send nothing else.")
        return LadderPage(_rows_of(context, ladder, player_ids))
    if cursor is not None:  # it wins, so that a client may page on with the rest of its query
        start, is_backwards = cursors.decode(cursor, Cursor)
    else:
        start, is_backwards = _standing_of(context, ladder, around) if around else "", False
    is_centred = around is not None and cursor is None
    # One more than the page on each side says whether anything lies beyond it.
    before = ladder.standings_before(start, 1 + limit * (is_centred or is_backwards))
    after = ladder.standings_from(start, 1 + limit * (not is_backwards))
    known, first = before + after, len(before)
    if is_backwards:
        first, last = max(first - limit, 0), first
    else:
        if is_centred:  # as near the middle as the ends of the ladder allow
            first = max(min(first - (limit - 1) // 2, len(known) - limit), 0)
        last = min(first + limit, len(known))
    shown = known[first:last]
    # The edges of this page, and not of its neighbours, since those may have moved by then.
    opens_at, closes_at = (shown[0], f"{shown[-1]}~") if shown else (start, start)
    return LadderPage(
        _rows(context, ladder, shown),
        cursors.encode(Cursor(opens_at, is_backwards=True)) if known[:first] else None,
        cursors.encode(Cursor(closes_at)) if known[last:] else None,
    )


def delete(context: Context, name: str) -> None:
    context.require_app()
    _ladder(context, name).delete()


def _ladder(context: Context, name: str) -> Ladder:
    app = app_of(context, "Ladders")
    if not LADDER_NAME.fullmatch(name):
        raise Refusal(Code.NOT_FOUND, f"No ladder can have this name. {LADDER_NAME_RULE}")
    return Ladder(context.services.database, app.id, name)


def _rows(context: Context, ladder: Ladder, standings: Sequence[str]) -> list[Row]:
    """Less anyone whose ban or deletion has not reached the ladder yet."""
    ids = [*map(player_id_in, standings)]
    ratings = ladder.ratings(ids)
    players = find_players(context.services, ratings)
    return [
        Row(rank, player, ratings[player_id])
        for rank, player_id in zip(ladder.ranks(standings), ids, strict=True)
        if (player := players.get(player_id)) and player.id == player_id and not player.banned
    ]


def _rows_of(context: Context, ladder: Ladder, named: Sequence[str]) -> list[Row]:
    ids = [_id_meant(context, each, f"#/player_ids/{n}") for n, each in enumerate(named)]
    players = {p.id: p for p in find_players(context.services, ids).values() if not p.banned}
    ratings = ladder.ratings([*players])
    standings = sorted(standing_of(*each) for each in ratings.items())
    in_order = zip(ladder.ranks(standings), map(player_id_in, standings), strict=True)
    return [Row(rank, players[player_id], ratings[player_id]) for rank, player_id in in_order]


def _standing_of(context: Context, ladder: Ladder, named: str) -> str:
    player = find_player(context.services, _id_meant(context, named, "#/around"))
    if player is None or player.banned or (rating := ladder.rating(player.id)) is None:
        raise Refusal(Code.NOT_FOUND, "That player is not on this ladder. Leave out around.")
    return standing_of(player.id, rating)


def _id_meant(context: Context, named: str, pointer: str) -> str:
    player_id = context.player.id if context.player and named == "me" else named
    if not keys.is_id("player", player_id):
        raise Invalid(pointer, "Must be a player's id, or `me` with a player token.")
    return player_id
