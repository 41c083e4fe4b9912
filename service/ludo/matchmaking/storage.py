"""A transaction on a pool. Its tables are all on one shard."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self
from weakref import WeakValueDictionary

from ludo.context import Context
from ludo.game.game import Status
from ludo.game.options import Options
from ludo.games import timers
from ludo.games.model import HostedGame
from ludo.games.storage import pools, reading
from ludo.games.storage.pools import Table
from ludo.games.transaction import GameResult, GameTransaction, end_overdue_wait
from ludo.store import keys
from ludo.store.indexes import id_in
from ludo.store.queues import Job
from ludo.store.receipts import Receipt
from ludo.store.redis.database import Command, Database
from ludo.store.transaction import LostRace

# After this a search goes ahead anyway, so that a Redis that hangs builds no queue.
LONGEST_TURN_WAIT_SECONDS = 1
_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()  # by pool


class _Outdated(Exception):
    """The pool had fallen behind and has been put right, so it must be read again."""


class PoolTransaction(GameTransaction):
    def __init__(self, context: Context, shard: int, options: Options) -> None:
        super().__init__(context, shard)
        self._options = options
        self._reads: dict[Command, list[bytes]] = {}

    def run(self, change: Callable[[Self], GameResult]) -> GameResult:
        """A worker's searches of one pool take turns, since all but one would lose a race."""
        turn = _turns.setdefault(pools.tables_key(self.shard, self._options), threading.Semaphore())
        has_turn = turn.acquire(timeout=LONGEST_TURN_WAIT_SECONDS)
        try:
            while True:
                with suppress(_Outdated):
                    return super().run(change)
        finally:
            if has_turn:
                turn.release()

    def load(self) -> Receipt | None:
        self._reads = {}
        return super().load()

    def searches_of(self, player_id: str) -> list[HostedGame]:
        [members] = self._read([pools.searches_of(self.shard, self._options, player_id)])
        return self._read_games([id_in(member.decode()) for member in members])

    def tables_for(self, party_size: int, rating: int | None) -> set[Table]:
        replies = self._read(pools.tables_for(self.shard, self._options, party_size, rating))
        return {pools.table_in(member) for members in replies for member in members}

    def fetch(self, table: Table) -> HostedGame:
        if found := self._read_games([table.game_id]):
            if found[0].game.status is Status.WAITING and pools.table_of(found[0]) == table:
                return found[0]
            raise LostRace
        # A table that Redis has lost or damaged would take the place of one that is there.
        listed = (member for members in self._reads.values() for member in members)
        lost = [member for member in listed if id_in(member.decode()) == table.game_id]
        self.services.database.call("ZREM", pools.tables_key(self.shard, self._options), *lost)
        raise _Outdated

    def expect_unchanged(self) -> None:
        """So that searches that race fill tables just as they would one after another."""
        for read, members in self._reads.items():
            self.writes.expect_list(members, read)

    def _read(self, reads: Sequence[Command]) -> list[list[bytes]]:
        replies = self.services.database.call_many(reads)
        self._reads |= zip(reads, replies, strict=True)
        return replies

    def _read_games(self, game_ids: Sequence[str]) -> list[HostedGame]:
        """Less any that is damaged. The log of another can only have grown since it was read."""
        database = self.services.database
        found = reading.read_many(database, game_ids)
        lengths = database.call_many([("LLEN", reading.ref(h.game.id).log_key) for h in found])
        whole = [h for h, length in zip(found, lengths, strict=True) if length >= h.game.version]
        self.now = max([self.now, *(hosted.updated_at for hosted in whole)])  # so time goes on
        if any(map(self._catch_up, whole)):
            raise _Outdated
        return whole

    def _catch_up(self, table: HostedGame) -> bool:
        """Does what its timer is late for, and says whether there was anything."""
        if table.expires_at > self.now:
            return end_overdue_wait(self.services, table, self.now)
        timers.attend(self.services, self.services.queues.timers, Job(self.shard, table.game.id))
        return True


def count_waiting(database: Database, app_id: str, queues: Sequence[str]) -> dict[str, int]:
    """A queue's pools can be on any shard, but most shards have none."""
    looks = [("EXISTS", pools.searches_key(shard, app_id)) for shard in range(keys.SHARDS)]
    shards = [shard for shard, is_used in enumerate(database.call_many(looks)) if is_used]
    reads = [pools.count_waiting(shard, app_id, queue) for queue in queues for shard in shards]
    counts = iter(database.call_many(reads))
    return {queue: sum(next(counts) for _ in shards) for queue in queues}
