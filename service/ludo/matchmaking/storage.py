"""A transaction on a pool. Its tables are all on one shard."""

import threading
from collections.abc import Callable
from itertools import product
from typing import Self
from weakref import WeakValueDictionary

from ludo.context import Context
from ludo.game.creation import GameRequest
from ludo.games import timers
from ludo.games.model import HostedGame
from ludo.games.storage import indexes, reading
from ludo.games.transaction import GameResult, GameTransaction, end_overdue_wait
from ludo.matchmaking.choosing import Table, choose_table
from ludo.store import keys
from ludo.store.queues import Job
from ludo.store.receipts import Receipt
from ludo.store.redis.database import Command

# After this a search goes ahead anyway, so that a Redis that hangs builds no queue.
LONGEST_TURN_WAIT_SECONDS = 1
_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()  # by pool


class PoolTransaction(GameTransaction):
    """It reads only the oldest table with each amount of room, however many are waiting."""

    def __init__(self, context: Context, shard: int, wanted: GameRequest, party_size: int) -> None:
        super().__init__(context, shard)
        self._wanted, self._party_size = wanted, party_size
        self._key = keys.shared(shard, indexes.TABLES.format(wanted.options.pool_id))
        self.player_id: str | None = None  # the seeker's
        self.own: list[HostedGame] = []  # where they are searching already
        self.chosen: HostedGame | None = None

    def run(self, change: Callable[[Self], GameResult]) -> GameResult:
        """A worker's searches of one pool take turns, since all but one would lose a race."""
        turn = _turns.setdefault(self._key, threading.Semaphore())
        has_turn = turn.acquire(timeout=LONGEST_TURN_WAIT_SECONDS)
        try:
            return super().run(change)
        finally:
            if has_turn:
                turn.release()

    def load(self) -> Receipt | None:
        while True:
            chosen_id, own_ids = self._read_indexes()
            games = self._read_games([*own_ids, *filter(None, [chosen_id])])
            if receipt := super().load():  # last, so that the time is no earlier than any event
                return receipt
            if chosen_id and chosen_id not in games:
                self._forget(chosen_id)
            elif not any(map(self._catch_up, games.values())):
                self.own = [games[game_id] for game_id in own_ids if game_id in games]
                self.chosen = games.get(chosen_id or "")
                return None

    def expect_unchanged(self) -> None:
        """So that searches that race fill tables just as they would one after another."""
        for read, members in self._reads:
            self.writes.expect_list(members, read)

    def _read_indexes(self) -> tuple[str | None, list[str]]:
        seats, teams = len(self._wanted.seats), self._wanted.rules.teams
        rooms = list(product(range(self._party_size, seats + 1), {False, teams}))
        reads: list[Command] = [
            ("ZRANGE", self._key, f"[{start}", f"({start}:", "BYLEX", "LIMIT", 0, 1)
            for start in (indexes.room(*room) for room in rooms)
        ]
        if self.player_id:
            reads.append(indexes.searches_of(self.shard, self._wanted.options, self.player_id))
        replies = self.services.database.call_many(reads)
        self._reads = list(zip(reads, replies, strict=True))
        tables = [
            Table(game_id, int(order[-13:]), *room)
            for room, members in zip(rooms, replies, strict=False)
            for order, game_id in (member.decode().split(":") for member in members)
        ]
        chosen = choose_table(tables, self._party_size, teams)
        own = replies[-1] if self.player_id else []
        return chosen and chosen.game_id, [indexes.game_id_in(member.decode()) for member in own]

    def _read_games(self, game_ids: list[str]) -> dict[str, HostedGame]:
        """Less any that is damaged. The log of another can only have grown since it was read."""
        database = self.services.database
        found = reading.read_many(database, list(dict.fromkeys(game_ids)))
        lengths = database.call_many([("LLEN", reading.ref(h.game.id).log_key) for h in found])
        return {h.game.id: h for h, n in zip(found, lengths, strict=True) if n >= h.game.version}

    def _forget(self, game_id: str) -> None:
        """A table that Redis has lost or damaged would hide all those behind it."""
        listed = (member for _, members in self._reads for member in members)
        lost = [member for member in listed if indexes.game_id_in(member.decode()) == game_id]
        self.services.database.call("ZREM", self._key, *lost)

    def _catch_up(self, table: HostedGame) -> bool:
        """Does what its timer is late for. True if the pool must then be read again."""
        if table.expires_at > self.now:
            return end_overdue_wait(self.services, table, self.now)
        timers.attend(self.services, self.services.queues.timers, Job(self.shard, table.game.id))
        return True
