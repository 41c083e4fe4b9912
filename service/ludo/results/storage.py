"""Each player's results are on their shard. A ladder is on one, so a commit rates a whole game."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from ludo.players.model import Player
from ludo.players.storage import find_player
from ludo.results.model import PlayerResult
from ludo.results.ratings import Rating
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database
from ludo.store.services import Services

RESULTS_KEPT = 200

results_key = keys.by_id("results:{}")  # a list, newest first


def stage_result(commit: Commit, player_id: str, result: PlayerResult) -> None:
    commit.write("LPUSH", results_key(player_id), codec.encode(result))
    commit.write("LTRIM", results_key(player_id), 0, RESULTS_KEPT - 1)


def stage_all_results(commit: Commit, player_id: str, results: Iterable[PlayerResult]) -> None:
    """In place of those that they have. The commit must guard the player."""
    commit.write("DEL", results_key(player_id))
    if entries := [*map(codec.encode, _in_order(results))]:
        commit.write("RPUSH", results_key(player_id), *entries)


def results(database: Database, player_id: str) -> list[PlayerResult]:
    entries = database.call("LRANGE", results_key(player_id), 0, -1)
    return _in_order(codec.decode(PlayerResult, entry) for entry in entries)


def ratings_of(database: Database, player: Player) -> dict[str, Rating]:
    """By ladder, less any that has been dropped."""
    names = sorted(player.ladders)
    reads = [("HGET", Ladder(database, player.app_id, n).ratings_key, player.id) for n in names]
    found = zip(names, database.call_many(reads), strict=True)
    return {name: codec.decode(Rating, data) for name, data in found if data}


def update_standing(services: Services, ladder: "Ladder", player_id: str) -> None:
    """Leaves out a player who is banned, who keeps their rating, and removes one who has gone."""
    written = None
    # It looks again afterwards, since another change may have overtaken it.
    while (player := find_player(services, player_id)) and player.id == player_id:
        if written == player.banned:
            return
        ladder.show(player_id, not player.banned)
        written = player.banned
    if player:  # who has taken this placeholder's place
        ladder.copy(player_id, player.id)
        update_standing(services, ladder, player.id)
    ladder.remove(player_id)


def _in_order(results: Iterable[PlayerResult]) -> list[PlayerResult]:
    """Newest first, and one for each game."""
    by_game = {result.game_id: result for result in results}
    return sorted(by_game.values(), key=attrgetter("place_in_list"), reverse=True)[:RESULTS_KEPT]


class Ladder:
    def __init__(self, database: Database, app_id: str | None, name: str) -> None:
        self._database = database
        self.shard = keys.shard_for(keys.digest(f"{app_id}\n{name}"))
        self._order = keys.shared(self.shard, f"ladder:{app_id}:{name}")  # less the banned
        self.ratings_key = keys.shared(self.shard, f"ratings:{app_id}:{name}")

    def ratings(self, player_ids: Sequence[str]) -> dict[str, Rating]:
        """Of those who have one."""
        stored = self._database.call("HMGET", self.ratings_key, *player_ids) if player_ids else []
        found = zip(player_ids, stored, strict=True)
        return {player_id: codec.decode(Rating, data) for player_id, data in found if data}

    def page(self, offset: int, count: int) -> list[str]:
        """Players' ids, best first."""
        members = self._database.call("ZRANGE", self._order, offset, offset + count - 1, "REV")
        return [member.decode() for member in members]

    def offset_of(self, player_id: str) -> int | None:
        offset: int | None = self._database.call("ZREVRANK", self._order, player_id)
        return offset

    def stage(
        self, commit: Commit, player_id: str, before: Rating | None, after: Rating, is_shown: bool
    ) -> None:
        commit.expect(codec.encode(before) if before else None, "HGET", self.ratings_key, player_id)
        commit.write("HSET", self.ratings_key, player_id, codec.encode(after))
        if is_shown:
            commit.write("ZADD", self._order, repr(after.mu), player_id)
        else:
            commit.write("ZREM", self._order, player_id)

    def show(self, player_id: str, is_shown: bool) -> None:
        while rating := self.ratings([player_id]).get(player_id):
            self.stage(commit := Commit(allow_oom=True), player_id, rating, rating, is_shown)
            if commit.send(self._database):
                return

    def copy(self, player_id: str, heir_id: str) -> None:
        """Unless the heir has a rating of their own."""
        if rating := self.ratings([player_id]).get(player_id):
            self.stage(commit := Commit(allow_oom=True), heir_id, None, rating, is_shown=False)
            commit.send(self._database)

    def remove(self, player_id: str) -> None:
        commit = Commit(allow_oom=True)
        commit.write("HDEL", self.ratings_key, player_id)
        commit.write("ZREM", self._order, player_id)
        commit.send(self._database)

    def delete(self) -> None:
        commit = Commit(allow_oom=True)
        commit.write("UNLINK", self._order)  # which frees a large one without holding Redis up
        commit.write("UNLINK", self.ratings_key)
        commit.send(self._database)
