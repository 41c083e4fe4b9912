"""A ladder's ratings are all on one shard, so that one commit rates all of a game's players."""

from collections.abc import Sequence

from ludo.accounts.credentials import digest
from ludo.results.ratings import Rating
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database


class Ladder:
    def __init__(self, database: Database, app_id: str | None, name: str) -> None:
        self._database = database
        self.shard = keys.shard_for(digest(f"{app_id}\n{name}"))
        self._order = keys.ladder(self.shard, app_id, name)
        self._ratings = keys.ratings(self.shard, app_id, name)

    def ratings(self, player_ids: Sequence[str]) -> dict[str, Rating]:
        """Of those who have one."""
        stored = self._database.call("HMGET", self._ratings, *player_ids) if player_ids else []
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
        commit.expect(codec.encode(before) if before else None, "HGET", self._ratings, player_id)
        commit.write("HSET", self._ratings, player_id, codec.encode(after))
        if is_shown:
            commit.write("ZADD", self._order, repr(after.mu), player_id)
        else:
            commit.write("ZREM", self._order, player_id)

    def show(self, player_id: str, is_shown: bool) -> None:
        """A banned player keeps their rating, and is only left out."""
        while rating := self.ratings([player_id]).get(player_id):
            self.stage(commit := Commit(allow_oom=True), player_id, rating, rating, is_shown)
            if commit.send(self._database):
                return

    def remove(self, player_id: str) -> None:
        commit = Commit(allow_oom=True)
        commit.write("HDEL", self._ratings, player_id)
        commit.write("ZREM", self._order, player_id)
        commit.send(self._database)

    def delete(self) -> None:
        commit = Commit(allow_oom=True)
        commit.write("UNLINK", self._order)  # which frees a large one without holding Redis up
        commit.write("UNLINK", self._ratings)
        commit.send(self._database)
