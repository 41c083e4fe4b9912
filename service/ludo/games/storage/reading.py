from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludo.errors import Code, no_such_game
from ludo.game.events import Event
from ludo.games.model import HostedGame
from ludo.games.storage import log
from ludo.store import documents, keys
from ludo.store.documents import LogPart, Ref
from ludo.store.listeners import Source
from ludo.store.redis.database import Database

GAMES_A_READ = 100


class Snapshot(NamedTuple):
    """A game as it stands, with some of its events."""

    hosted: HostedGame
    now: int
    events: Sequence[Event] = ()
    after: int = 0  # the seq just before those events


def ref(game_id: str) -> Ref[HostedGame]:
    if not keys.is_id("game", game_id):  # nothing else that a caller sends becomes part of a key
        raise no_such_game()
    return Ref(HostedGame, keys.shard_of(game_id), game_id, "game:", "events:")


def source(game_id: str) -> Source:
    return Source(game_id, [(where := ref(game_id)).shard], where.key)


def read(database: Database, game_id: str, after: int = 0, limit: int = 0) -> Snapshot:
    now, found, _, part = documents.load(database, ref(game_id), None, after, limit)
    if limit == 0:
        return Snapshot(existing(found, now), now, [], after)
    hosted = existing(found, now, part)
    return Snapshot(hosted, now, log.events_in(part, hosted.game, after, limit), after)


def read_many(database: Database, game_ids: Sequence[str]) -> list[HostedGame]:
    """Those that are there and can be read."""
    return list(documents.get_many(database, [*map(ref, game_ids)]).values())


def read_in_batches(database: Database, game_ids: Sequence[str]) -> Iterator[HostedGame]:
    """As `read_many`, for more games than should be held at once."""
    for start in range(0, len(game_ids), GAMES_A_READ):
        yield from read_many(database, game_ids[start : start + GAMES_A_READ])


def existing(hosted: HostedGame | None, now: int, part: LogPart | None = None) -> HostedGame:
    """An expired game is gone, even if its timer has yet to remove it."""
    if hosted is None or hosted.expires_at <= now:
        raise no_such_game()
    if part and part.length != hosted.game.version:
        detail = (
            "Redis has lost some of this game's event log, so it cannot go on or be checked. "
            "Delete it, and tell the operator: Redis may be evicting keys."
        )
        raise hosted.game.conflict(Code.GAME_DAMAGED, detail)
    return hosted
