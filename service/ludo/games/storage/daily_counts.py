"""How many of an app's games began and ended on each day, in UTC.

A game's own commit counts it, so nothing is missed or counted twice. Each shard has an array of
counters for each run of 30 days. A hash would cost more to keep and to read the busier the app is.
"""

import struct
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from ludo.game.events import EndReason
from ludo.game.game import Game, Status
from ludo.settings import DAY
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

DAYS, DAY_MS = 30, DAY * 1000
STARTED = "started"
# Each has a row of DAYS counters. Their order is stored format, so a new reason must come last.
ROWS: list[tuple[str, EndReason | None]] = [(STARTED, None)]
ROWS += [(status, reason) for reason in EndReason for status in (Status.FINISHED, Status.ABORTED)]

_key = keys.on_shard("days:{}:{}")  # by app, and the number of the run


class Milestone(NamedTuple):
    day: int  # since 1970
    what: str  # started, finished or aborted
    end_reason: EndReason | None = None


def stage(commit: Commit, before: Game | None, after: Game, now: int) -> list[Milestone]:
    """Returns what the game has just reached, even if it is no app's."""
    reached = list(_milestones(before, after, now))
    for day, what, end_reason in reached if after.options.app_id else ():
        run, column = divmod(day, DAYS)
        key = _key(keys.shard_of(after.id), after.options.app_id, run)
        counter = ROWS.index((what, end_reason)) * DAYS + column
        commit.write("BITFIELD", key, "INCRBY", "u32", f"#{counter}", 1)
        commit.write("PEXPIREAT", key, (run + 2) * DAYS * DAY_MS)
    return reached


def last_days(now: int) -> range:
    return range(now // DAY_MS - DAYS + 1, now // DAY_MS + 1)


def read(database: Database, app_id: str, days: range) -> dict[Milestone, int]:
    counts = {}
    for run in {day // DAYS for day in days}:
        reads = [("GET", _key(shard, app_id, run)) for shard in range(keys.SHARDS)]
        # Each ends at the last counter that has been raised.
        stored = filter(None, database.call_many(reads))
        arrays = (struct.unpack(f">{len(data) // 4}I", data) for data in stored)
        for counter, count in enumerate(map(sum, zip_longest(*arrays, fillvalue=0))):
            row, column = divmod(counter, DAYS)
            if count and (day := run * DAYS + column) in days:
                counts[Milestone(day, *ROWS[row])] = count
    return counts


def _milestones(before: Game | None, after: Game, now: int) -> Iterator[Milestone]:
    """A test game's own clock can be ahead."""
    if after.started_at and not (before and before.started_at):
        yield Milestone(min(after.started_at, now) // DAY_MS, STARTED)
    if after.finished_at and after.end_reason and not (before and before.is_over):
        yield Milestone(min(after.finished_at, now) // DAY_MS, after.status, after.end_reason)
