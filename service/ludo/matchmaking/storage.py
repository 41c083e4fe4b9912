"""The waiting tables of a matchmaking pool, which are all on the pool's shard."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo.game.game import Status
from ludo.games.model import HostedGame
from ludo.games.storage import indexes
from ludo.games.storage.store import GameStore
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

MOST_TABLES = 50  # that a search reads. Any has room for one, so only parties make so many.
_WAITING = indexes.RANKS[Status.WAITING]


class IndexRange(NamedTuple):
    key: str
    start: str
    end: str


class Pool(NamedTuple):
    """The tables that have a free seat, and any at which the seeker is waiting already."""

    now: int
    tables: list[HostedGame]
    in_play: list[HostedGame]  # the seeker's, of any pool on the shard
    members: dict[IndexRange, list[bytes]]  # as read: the pool's own index first, then the seeker's

    def expect_no_other_seat(self, commit: Commit) -> None:
        """So that one player cannot take seats at two tables at once."""
        for index in list(self.members)[1:]:
            self._expect_same(commit, index)

    def expect_unchanged(self, commit: Commit) -> None:
        """So that searches that race fill tables just as they would one after another."""
        for index in self.members:
            self._expect_same(commit, index)
        for table in self.tables:
            commit.expect(table.revision, "HGET", keys.game(table.game.id), "revision")

    def _expect_same(self, commit: Commit, index: IndexRange) -> None:
        """A count alone would miss one table's filling as another opens."""
        members = self.members[index]
        if len(members) < MOST_TABLES:
            commit.expect(len(members), "ZLEXCOUNT", *index)
        for member in members:
            commit.expect(0, "ZSCORE", index.key, member)


def read(
    database: Database, games: GameStore, shard: int, pool_id: str, handles: Sequence[str]
) -> Pool:
    pool = IndexRange(keys.shared(shard, keys.POOL.format(pool_id)), "-", "+")
    own = (keys.shared(shard, keys.PLAYER_GAMES.format(handle)) for handle in handles)
    ranks = (("-", f"({_WAITING}"), (f"[{_WAITING}", f"({_WAITING + 1}"))
    ranges = [pool, *(IndexRange(key, *rank) for key in own for rank in ranks)]
    members = database.call_many(
        [("ZRANGE", *index, "BYLEX", "LIMIT", 0, MOST_TABLES) for index in ranges]
    )
    now, found = games.read_many(list({_id_in(member) for page in members for member in page}))
    lengths = database.call_many([("LLEN", keys.events(hosted.game.id)) for hosted in found])
    # A damaged table takes nobody. The log of any other can only have grown since it was read.
    found = [h for h, length in zip(found, lengths, strict=True) if length >= h.game.version]
    ids = {hosted.game.id for hosted in found}
    if lost := [member for member in members[0] if _id_in(member) not in ids]:
        database.call("ZREM", pool.key, *lost)  # or in time they would hide the rest
    tables = [
        hosted
        for hosted in found
        if hosted.game.options.pool_id == pool_id and hosted.game.status is Status.WAITING
    ]
    in_play = [hosted for hosted in found if hosted.game.status is Status.ACTIVE]
    return Pool(now, tables, in_play, dict(zip(ranges, members, strict=True)))


def _id_in(member: bytes) -> str:
    return member.decode().partition(":")[2]
