"""A ladder is on one shard, so a commit rates a whole game.

Its standings are in the order of their text, so a cursor is a standing, and holds its place
whoever else moves.
"""

from collections.abc import Sequence

from ludo.players.model import Player
from ludo.players.storage import find_player
from ludo.results.ratings import Rating
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.indexes import read_index
from ludo.store.redis.database import Database
from ludo.store.services import Services

NAMES = "ladders:{}"  # an index, by app
HIGHEST = 500_000  # ratings are counted down from this, so that the best comes first


def standing_of(player_id: str, rating: Rating) -> str:
    """All who share a rank have the same text before the first space."""
    level = f"{rating.is_provisional:d}{HIGHEST - rating.shown:06}"
    return f"{level} {rating.reached_at:013} {player_id}"


def player_id_in(standing: str) -> str:
    return standing.rpartition(" ")[2]


class Ladder:
    def __init__(self, database: Database, app_id: str | None, name: str) -> None:
        self._database, self.name = database, name
        self.shard = keys.shard_for(keys.digest(f"{app_id}\n{name}"))
        self.ratings_key = keys.shared(self.shard, f"ratings:{app_id}:{name}")
        # Less the banned.
        self.standings_key = keys.shared(self.shard, f"standings:{app_id}:{name}")
        self._names_key = keys.shared(self.shard, NAMES.format(app_id))
        self._as_read: dict[str, bytes | None] = {}  # by player

    def ratings(self, player_ids: Sequence[str]) -> dict[str, Rating]:
        """Of those who have one."""
        stored = self._database.call("HMGET", self.ratings_key, *player_ids) if player_ids else []
        self._as_read |= (found := dict(zip(player_ids, stored, strict=True)))
        return {player_id: codec.decode(Rating, data) for player_id, data in found.items() if data}

    def rating(self, player_id: str) -> Rating | None:
        return self.ratings([player_id]).get(player_id)

    def standings_from(self, start: str, count: int) -> list[str]:
        return self._range(count, f"[{start}", "+")

    def standings_before(self, end: str, count: int) -> list[str]:
        return self._range(count, f"({end}", "-", "REV")[::-1]

    def ranks(self, standings: Sequence[str]) -> list[int]:
        levels = [standing.partition(" ")[0] for standing in standings]
        reads = {level: ("ZLEXCOUNT", self.standings_key, "-", f"({level}") for level in levels}
        ahead = dict(zip(reads, self._database.call_many([*reads.values()]), strict=True))
        return [1 + ahead[level] for level in levels]

    def stage(self, commit: Commit, player_id: str, after: Rating | None, is_shown: bool) -> None:
        """In place of the rating that was last read, which must still be there."""
        commit.expect(stored := self._as_read[player_id], "HGET", self.ratings_key, player_id)
        if stored:
            before = codec.decode(Rating, stored)
            commit.write("ZREM", self.standings_key, standing_of(player_id, before))
        else:
            self.stage_name(commit)
        if after is None:
            commit.write("HDEL", self.ratings_key, player_id)
            return
        commit.write("HSET", self.ratings_key, player_id, codec.encode(after))
        if is_shown:
            commit.write("ZADD", self.standings_key, 0, standing_of(player_id, after))

    def stage_name(self, commit: Commit) -> None:
        commit.write("ZADD", self._names_key, 0, self.name)

    def show(self, player_id: str, is_shown: bool) -> None:
        while rating := self.rating(player_id):
            self.stage(commit := Commit(allow_oom=True), player_id, rating, is_shown)
            if commit.send(self._database):
                return

    def copy(self, player_id: str, heir_id: str) -> None:
        """Unless the heir has a rating of their own."""
        if (rating := self.rating(player_id)) and not self.rating(heir_id):
            self.stage(commit := Commit(allow_oom=True), heir_id, rating, is_shown=False)
            commit.send(self._database)

    def remove(self, player_id: str) -> None:
        while self.rating(player_id):
            self.stage(commit := Commit(allow_oom=True), player_id, None, is_shown=False)
            if commit.send(self._database):
                return

    def delete(self) -> None:
        commit = Commit(allow_oom=True)
        for key in (self.standings_key, self.ratings_key):
            commit.write("UNLINK", key)  # which frees a large one without holding Redis up
        commit.write("ZREM", self._names_key, self.name)
        commit.send(self._database)

    def _range(self, count: int, start: str, end: str, *direction: str) -> list[str]:
        found = self._database.call(
            "ZRANGE", self.standings_key, start, end, "BYLEX", *direction, "LIMIT", 0, count
        )
        return [standing.decode() for standing in found]


def names_of(database: Database, app_id: str, after: str, count: int) -> list[str]:
    return read_index(database, [NAMES.format(app_id)], after, None, count)


def sizes_of(database: Database, ladders: Sequence[Ladder]) -> list[int]:
    return database.call_many([("ZLEXCOUNT", each.standings_key, "-", "+") for each in ladders])


def ratings_of(database: Database, player: Player) -> dict[str, Rating]:
    """By ladder, less any that has been dropped."""
    names = sorted(player.ladders)
    reads = [("HGET", Ladder(database, player.app_id, n).ratings_key, player.id) for n in names]
    found = zip(names, database.call_many(reads), strict=True)
    return {name: codec.decode(Rating, data) for name, data in found if data}


def update_standing(services: Services, ladder: Ladder, player_id: str) -> None:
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
