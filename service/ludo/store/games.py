"""Games in Redis: one load and one commit a request."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ludo.game.events import Event
from ludo.game.hosted import HostedGame
from ludo.store import codec, join_codes, keys, placement, scripts
from ludo.store.commit import Commit
from ludo.store.database import Database, milliseconds
from ludo.store.due import DueQueue, Job
from ludo.store.errors import Unreadable
from ludo.store.receipts import Receipt, stage_receipt
from ludo.store.staging import Change, stage

SET_ASIDE_MS = 60 * 60 * 1000
SOON_MS = 1000  # a worker's regular look finds anything later in good time


class Loaded(NamedTuple):
    now: int  # by Redis's clock, which all workers share
    hosted: HostedGame | None
    receipt: Receipt | None
    events: list[Event]


class GameStore:
    def __init__(self, database: Database, feed_kept_ms: int) -> None:
        self._database = database
        self._feed_kept_ms = feed_kept_ms
        self.timers = DueQueue(database, placement.TIMERS)
        self.bot_work = DueQueue(database, placement.BOT_WORK)

    def load(
        self, game_id: str, receipt_id: bytes | None = None, *, after: int = 0, limit: int = 0
    ) -> Loaded:
        """With a `limit`, also up to that many of the events that follow seq `after`."""
        names = [keys.game(game_id), keys.events(game_id)]
        if receipt_id:
            names.append(keys.receipt(keys.shard_of(game_id), receipt_id))
        span = (after, after + limit - 1) if limit else ()
        reply = self._database.run(scripts.LOAD, names, span)
        seconds, microseconds, stored_format, state, receipt, events = reply
        hosted = codec.decode_state(HostedGame, stored_format, state) if state else None
        return Loaded(
            now=milliseconds(seconds, microseconds),
            hosted=hosted,
            receipt=codec.decode(Receipt, receipt) if receipt else None,
            events=codec.decode_events(events, hosted.game) if hosted else [],
        )

    def load_many(self, game_ids: Sequence[str]) -> tuple[int, list[HostedGame]]:
        """The time, and those of the games that are there and can be read."""
        reads = [("HMGET", keys.game(game_id), "format", "state") for game_id in game_ids]
        games = []
        for stored_format, state in self._database.call_many(reads):
            if state:
                with suppress(Unreadable):
                    games.append(codec.decode_state(HostedGame, stored_format, state))
        return self._database.now(), games

    def revisions(self, game_ids: Sequence[str]) -> list[str | None]:
        reads = [("HGET", keys.game(game_id), "revision") for game_id in game_ids]
        return [revision and revision.decode() for revision in self._database.call_many(reads)]

    def find(self, join_code: str) -> str | None:
        found = self._database.call(
            "GET", keys.join_code(join_codes.shard_of(join_code), join_code)
        )
        return found.decode() if found else None

    def waiting_in(self, shard: int, pool_id: str) -> Loaded | None:
        """The game that is filling in a matchmaking pool."""
        key = keys.shared(shard, placement.pool(pool_id))
        for member in self._database.call("ZRANGE", key, 0, 0):
            with suppress(Unreadable):
                if (loaded := self.load(member.decode().partition(":")[2])).hosted:
                    return loaded
            self._database.call("ZREM", key, member)  # or a lost game would block its pool
        return None

    def commit(
        self, changes: Sequence[Change], receipt: tuple[bytes, Receipt] | None = None
    ) -> bool:
        """False, with nothing written, if a game has changed or the receipt exists by now."""
        commit = Commit()
        due_times = [stage(commit, change, self._feed_kept_ms) for change in changes]
        if receipt:
            receipt_id, content = receipt
            stage_receipt(commit, keys.shard_of(content.game_id), receipt_id, content)
        if not commit.send(self._database):
            return False
        for change, due in zip(changes, due_times, strict=True):
            for queue in (self.timers, self.bot_work):
                if (
                    change.after
                    and queue.name in due
                    and due[queue.name] < change.after.updated_at + SOON_MS
                ):
                    queue.hint(keys.shard_of(change.game_id), due[queue.name])
        return True

    def reschedule(self, queue: DueQueue, job: Job, hosted: HostedGame | None) -> None:
        """Puts a leased entry back as the game calls for, unless the game has changed meanwhile."""
        commit = Commit()
        commit.expect(hosted.revision if hosted else None, "HGET", keys.game(job.name), "revision")
        due = placement.due_times(hosted, bool(placement.index_entries(hosted))) if hosted else {}
        if queue.name in due:
            commit.write("ZADD", queue.key(job.shard), due[queue.name], job.name)
        else:
            commit.write("ZREM", queue.key(job.shard), job.name)
        commit.send(self._database)

    def set_aside(self, queue: DueQueue, job: Job) -> None:
        """For a while, in case someone mends it."""
        commit = Commit()
        commit.write(
            "ZADD", queue.key(job.shard), "XX", self._database.now() + SET_ASIDE_MS, job.name
        )
        commit.send(self._database)
