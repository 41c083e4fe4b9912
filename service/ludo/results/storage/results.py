"""Each player's latest results."""

from collections.abc import Iterable
from operator import attrgetter

from ludo.results.model import PlayerResult
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

RESULTS_KEPT = 200

key_of = keys.by_id("results:{}")  # a list, newest first


def read(database: Database, player_id: str) -> list[PlayerResult]:
    entries = database.call("LRANGE", key_of(player_id), 0, -1)
    return in_order(codec.decode(PlayerResult, entry) for entry in entries)


def next_to_go(database: Database, player_id: str) -> list[PlayerResult]:
    """What one more result would push out."""
    entries = database.call("LRANGE", key_of(player_id), RESULTS_KEPT - 1, -1)
    return [codec.decode(PlayerResult, entry) for entry in entries]


def stage_one(commit: Commit, player_id: str, result: PlayerResult) -> None:
    commit.write("LPUSH", key_of(player_id), codec.encode(result))
    commit.write("LTRIM", key_of(player_id), 0, RESULTS_KEPT - 1)


def stage_all(commit: Commit, player_id: str, results: Iterable[PlayerResult]) -> None:
    """In place of those that they have. The commit must guard the player."""
    commit.write("DEL", key_of(player_id))
    if entries := [*map(codec.encode, in_order(results))]:
        commit.write("RPUSH", key_of(player_id), *entries)


def in_order(results: Iterable[PlayerResult]) -> list[PlayerResult]:
    """Those that are kept: the newest first, and of two for one game the later."""
    by_game = {result.game_id: result for result in results}
    return sorted(by_game.values(), key=attrgetter("place_in_list"), reverse=True)[:RESULTS_KEPT]
