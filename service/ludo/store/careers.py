"""Players' careers and results, each on its player's shard."""

from collections.abc import Sequence

from ludo.accounts.credentials import digest
from ludo.results.model import RESULTS_KEPT, PlayerResult
from ludo.store import codec, documents, keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database


def id_for(player_id: str) -> str:
    """A hash, so that other players' results can hold it."""
    return keys.id_from("career", bytes([keys.shard_of(player_id)]) + digest(player_id))


def stage_result(commit: Commit, career_id: str, result: PlayerResult) -> None:
    commit.write("LPUSH", keys.results(career_id), codec.encode(result))
    commit.write("LTRIM", keys.results(career_id), 0, RESULTS_KEPT - 1)


def results(database: Database, career_ids: Sequence[str]) -> list[PlayerResult]:
    """Newest first, and one for each game."""
    lists = database.call_many([("LRANGE", keys.results(each), 0, -1) for each in career_ids])
    found = (codec.decode(PlayerResult, entry) for entries in lists for entry in entries)
    by_game = {result.game_id: result for result in found}
    return sorted(by_game.values(), key=place_in_list, reverse=True)[:RESULTS_KEPT]


def place_in_list(result: PlayerResult) -> tuple[int, str]:
    return result.finished_at, result.game_id


def delete(database: Database, career_ids: Sequence[str]) -> None:
    for career_id in career_ids:
        database.call_many(
            [("DEL", keys.results(career_id)), ("DEL", documents.career(career_id).key)]
        )
