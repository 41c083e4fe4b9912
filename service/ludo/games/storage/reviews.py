"""A review is a field of its game's hash, so it expires and is deleted with the game."""

from contextlib import suppress

from ludo.games.model import HostedGame
from ludo.games.storage.reading import ref
from ludo.store import documents
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database


def read(database: Database, game_id: str) -> bytes | None:
    packed: bytes | None = database.call("HGET", ref(game_id).key, "review")
    return packed


def keep(database: Database, hosted: HostedGame, packed: bytes) -> None:
    """Unless the game has changed or gone, or Redis has no room. It can be worked out again."""
    where, commit = ref(hosted.game.id), Commit()
    commit.needs_room = True
    documents.expect(commit, where, hosted)
    commit.write("HSETNX", where.key, "review", packed)
    with suppress(Unavailable):
        commit.send(database)
