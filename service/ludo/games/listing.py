"""Lists of games, a page at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.game.game import Status
from ludo.games.model import HostedGame
from ludo.games.storage import indexes, reading
from ludo.players import external_ids
from ludo.schemas import cursors
from ludo.store import limits
from ludo.store.indexes import id_in, member_in, read_index
from ludo.store.limits import Limit
from ludo.store.services import Services

GAMES_LOOKED_AT = 200
MOST_SKIPPED = 500  # for one page, of the games that an index has and a filter does not want
NOT_OVER = (Status.WAITING, Status.ACTIVE)


class Page(NamedTuple):
    games: list[HostedGame]
    now: int
    next_cursor: str | None
    shows_idleness: bool = False


class Filter(NamedTuple):
    status: Status | None = None
    ladder: str | None = None
    queue: str | None = None
    idle_seconds: int | None = None

    @property
    def statuses(self) -> Sequence[Status]:
        if self.status:
            return [self.status]
        return list(Status) if self.idle_seconds is None else NOT_OVER

    def idle_since(self, now: int) -> int:
        return max(now - (self.idle_seconds or 0) * 1000, 0)

    def admits(self, hosted: HostedGame, now: int) -> bool:
        game = hosted.game
        return (
            game.status in self.statuses
            and self.ladder in (None, game.ladder(game.created_at))
            and self.queue in (None, game.options.queue)
            and (not self.idle_seconds or hosted.last_event_at <= self.idle_since(now))
        )


class Source(NamedTuple):
    """The part of some indexes that has every game that is wanted."""

    names: Sequence[str]
    start: str = ""
    end: str | None = None


def lobby(context: Context, limit: int, cursor: str | None = None) -> Page:
    context.admit()
    return _page(context, Source([indexes.lobby_index(context.app_id)]), Filter(), limit, cursor)


def own_games(
    context: Context,
    limit: int,
    cursor: str | None = None,
    turn: str | None = None,
    external_id: str | None = None,
    player_id: str | None = None,
    **filters: Any,
) -> Page:
    """An app's, newest first; or a player's, most urgent first."""
    wanted = Filter(**filters)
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
        return _page(context, _app_source(context, wanted), wanted, limit, cursor)
    return _page(context, _player_source(whose, wanted, mine=bool(turn)), wanted, limit, cursor)


def last_played(services: Services, player_id: str) -> int:
    """When an event last happened in one of the player's more urgent games, or 0."""
    ids = indexes.games_of(services.database, player_id, GAMES_LOOKED_AT, ever=True)
    return max((h.last_event_at for h in reading.read_many(services.database, ids)), default=0)


def _app_source(context: Context, wanted: Filter) -> Source:
    app_id, statuses = context.require_app(), wanted.statuses
    if wanted.idle_seconds is not None and statuses[0] in NOT_OVER:
        latest = indexes.idle_place(wanted.idle_since(context.services.database.now()))
        return Source([indexes.idle_index(app_id, each) for each in statuses], end=f"{latest}~")
    if wanted.ladder is not None:
        return Source([indexes.ladder_index(app_id, each, wanted.ladder) for each in statuses])
    if wanted.queue is not None:
        return Source([indexes.queue_index(app_id, each, wanted.queue) for each in statuses])
    return Source([indexes.app_index(app_id, wanted.status)])


def _player_source(player_id: str | None, wanted: Filter, mine: bool) -> Source:
    """It is empty for a player who is not known."""
    ranks = [indexes.RANKS[status] for status in wanted.statuses]
    first = indexes.MY_TURN if Status.ACTIVE in wanted.statuses else min(ranks)
    last = indexes.MY_TURN if mine else max(ranks)
    return Source([indexes.PLAYER_GAMES.format(player_id)], str(first), str(last + 1))


def _page(context: Context, source: Source, wanted: Filter, limit: int, cursor: str | None) -> Page:
    """It can be short, and still have a cursor, if a filter has passed over many games."""
    database = context.services.database
    after = max(source.start, member_in(cursor, "game"))
    games: list[HostedGame] = []
    batch, skipped = limit, 0
    while True:
        limits.charge(context, Limit.COSTLY, 1 + batch // 25)
        members = read_index(database, source.names, after, source.end, batch + 1)
        stored = reading.read_many(database, [*map(id_in, members[:batch])])
        found, now = {hosted.game.id: hosted for hosted in stored}, database.now()
        for member in members[:batch]:
            after, hosted = member, found.get(id_in(member))
            if hosted and _is_in(source, hosted, now) and wanted.admits(hosted, now):
                games.append(hosted)
            else:
                skipped += 1
            if len(games) == limit:
                break
        has_more = bool(members) and after != members[-1]
        if not has_more or len(games) == limit or skipped >= MOST_SKIPPED:
            next_cursor = cursors.encode(after) if has_more else None
            return Page(games, now, next_cursor, wanted.idle_seconds is not None)
        batch = MOST_SKIPPED // 4


def _is_in(source: Source, hosted: HostedGame, now: int) -> bool:
    """A game may have expired, or have moved on since the index was read."""
    members = (member for name, member in indexes.entries_of(hosted) if name in source.names)
    is_listed = any(source.start < member < (source.end or "~") for member in members)
    return is_listed and hosted.expires_at > now
