"""How many of an app's games began and ended on each day, in UTC.

A game's own commit counts it, so nothing is missed or counted twice. Each shard has a hash for each
run of 30 days, whose fields are a day and what happened.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ludo.game.game import Game
from ludo.settings import DAY
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

DAYS, DAY_MS = 30, DAY * 1000
STARTED = "started"

_key = keys.on_shard("days:{}:{}")  # by app, and the number of the run


class Milestone(NamedTuple):
    day: int  # since 1970
    what: str  # started, finished or aborted
    end_reason: str = ""


def stage(commit: Commit, before: Game | None, after: Game, now: int) -> list[Milestone]:
    """Returns what the game has just reached, even if it is no app's."""
    reached = list(_milestones(before, after, now))
    for milestone in reached if after.options.app_id else ():
        key = _key(keys.shard_of(after.id), after.options.app_id, run := milestone.day // DAYS)
        commit.write("HINCRBY", key, " ".join(map(str, milestone)), 1)
        commit.write("PEXPIREAT", key, (run + 2) * DAYS * DAY_MS)
    return reached


def last_days(now: int) -> range:
    return range(now // DAY_MS - DAYS + 1, now // DAY_MS + 1)


def read(database: Database, app_id: str, days: range) -> dict[Milestone, int]:
    runs = {day // DAYS for day in days}
    reads = [("HGETALL", _key(shard, app_id, run)) for run in runs for shard in range(keys.SHARDS)]
    totals: Counter[bytes] = Counter()
    for flat in database.call_many(reads):
        for field, count in zip(flat[::2], flat[1::2], strict=True):
            totals[field] += int(count)
    named = ((field.decode().split(), count) for field, count in totals.items())
    return {Milestone(int(day), *rest): count for (day, *rest), count in named if int(day) in days}


def _milestones(before: Game | None, after: Game, now: int) -> Iterator[Milestone]:
    """A test game's own clock can be ahead."""
    if after.started_at and not (before and before.started_at):
        yield Milestone(min(after.started_at, now) // DAY_MS, STARTED)
    if after.finished_at and not (before and before.finished_at):
        day = min(after.finished_at, now) // DAY_MS
        yield Milestone(day, after.status, after.end_reason or "")
