"""When each game next needs a worker. Like its index entries, that follows from the game."""

from ludo.game.autoplay import BOT_EVENTS_AT_ONCE
from ludo.game.decide import due_at
from ludo.game.game import Game
from ludo.games.model import HostedGame
from ludo.games.storage.indexes import entries_of
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.queues import DueQueue, Job
from ludo.store.redis.database import Database

SET_ASIDE_MS = 60 * 60 * 1000
WATCHABLE_DELAY_MS = 100  # bots that are paced faster than this are not playing for an audience

DueTimes = dict[DueQueue, int]


def results_job(game_id: str) -> str:
    return keys.with_kind("results", game_id)


def packing_job(game_id: str) -> str:
    return keys.with_kind("packing", game_id)


class GameTimers:
    def __init__(self, database: Database) -> None:
        self._database = database
        # What people wait for comes first. Bots that play alone have queues of their own.
        self.deadlines = DueQueue(database, keys.TIMERS)
        self.paced_bots = DueQueue(database, keys.BOT_WORK)
        self.fast_bots = DueQueue(database, keys.FAST_BOTS)
        # Each named by an id of its own kind. Among the deadlines, release 1.0.0 would drop them.
        self.other_jobs = DueQueue(database, keys.JOBS)

    def due_times(self, hosted: HostedGame, indexed: bool) -> DueTimes:
        """Key expiry would leave index entries behind, so a timer removes an indexed game."""
        due = None if hosted.manual_now else due_at(hosted)
        times = {self.deadlines: hosted.expires_at} if indexed else {}
        if due is not None:
            times[self.queue_for(hosted.game)] = min(due or hosted.updated_at, hosted.expires_at)
        return times

    def update(self, commit: Commit, game_id: str, old: DueTimes, new: DueTimes, now: int) -> None:
        job = Job(keys.shard_of(game_id), game_id)
        for queue in old.keys() - new.keys():
            queue.remove(commit, job)
        for queue, due in new.items():
            queue.add(commit, job, due, now)

    def schedule(self, commit: Commit, job_id: str, due: int, now: int) -> None:
        self.update(commit, job_id, {}, {self.other_jobs: due}, now)

    def cancel(self, commit: Commit, job_id: str) -> None:
        self.update(commit, job_id, {self.other_jobs: 0}, {}, now=0)

    def is_scheduled(self, job_id: str) -> bool:
        key = self.other_jobs.key(keys.shard_of(job_id))
        return self._database.call("ZSCORE", key, job_id) is not None

    def reschedule(self, queue: DueQueue, job: Job, hosted: HostedGame | None) -> None:
        """Puts a leased job back as the game calls for, unless the game has changed meanwhile."""
        commit = Commit(allow_oom=True)
        commit.expect(hosted.revision if hosted else None, "HGET", keys.game(job.name), "revision")
        due = self.due_times(hosted, bool(entries_of(hosted))) if hosted else {}
        self.update(commit, job.name, {queue: 0}, due, now=0)
        commit.send(self._database)

    def set_aside(self, queue: DueQueue, job: Job) -> None:
        """For a while, in case someone mends the game."""
        commit, due = Commit(allow_oom=True), self._database.now() + SET_ASIDE_MS
        commit.write("ZADD", queue.key(job.shard), "XX", due, job.name)
        commit.send(self._database)

    def queue_for(self, game: Game) -> DueQueue:
        # With auto_roll, some games never ask their people anything, and are as good as bots'.
        unasked_for = game.version - game.last_choice if game.options.auto_roll else 0
        if not game.service_is_to_play or (
            game.people_playing and unasked_for < BOT_EVENTS_AT_ONCE
        ):
            return self.deadlines
        is_paced = game.options.bot_delay_ms >= WATCHABLE_DELAY_MS
        return self.paced_bots if is_paced else self.fast_bots
