"""What a worker does for a game whose time has come, and for the other jobs that fall due."""

import logging
from contextlib import suppress

from ludo.context import Context
from ludo.feed.model import EXPIRED
from ludo.game.commands import Proceed
from ludo.game.decide import due_at
from ludo.players import usecases as managing
from ludo.results import recording
from ludo.store import documents, keys
from ludo.store.errors import Unreadable
from ludo.store.queues import DueQueue, Job
from ludo.store.services import Services
from ludo.store.transaction import LostRace, Transaction
from ludo.telemetry import metrics
from ludo.usecases.accounts import follow_ups

log = logging.getLogger(__name__)


def _pack(services: Services, job: Job) -> None:
    services.games.pack(keys.with_kind("game", job.name))


def _look_at_queue(services: Services, job: Job) -> None:
    for queue in services.watched_queues:
        if job.name in queue.watchdog(job.shard):
            queue.attend_watchdog(job.shard)


# By the kind of id that names the job.
OTHER_JOBS = {
    "results": recording.attend,
    "followup": follow_ups.attend,
    "player": managing.expire_guest,
    "packing": _pack,
    "watchdog": _look_at_queue,
}


def attend(services: Services, queue: DueQueue, job: Job) -> None:
    try:
        if other_job := OTHER_JOBS.get(job.name.partition("_")[0]):
            other_job(services, job)
        else:
            _attend_game(services, queue, job)
    except Unreadable as error:
        log.error("%s is set aside for an hour. %s", job.name, error)
        services.games.timers.set_aside(queue, job)


def _attend_game(services: Services, queue: DueQueue, job: Job) -> None:
    """One attempt is enough: whoever wins a race has set the game's timers anew."""
    timers = services.games.timers
    tx = Transaction(Context.of_service(services), documents.game(job.name))
    tx.load()
    hosted = tx.found
    with suppress(LostRace):
        if hosted and hosted.expires_at <= tx.now:
            recording.record_if_pending(services, hosted.game)
            tx.delete_game(hosted, EXPIRED)
            tx.commit()
        elif tx.is_damaged:
            raise Unreadable("Its event log is not whole. Redis may be evicting keys.")
        elif hosted and tx.apply(hosted, Proceed()).value != hosted:
            # Bots that play alone can wait for room.
            tx.writes.needs_room = timers.queue_for(hosted.game) is not timers.deadlines
            tx.commit()
            if due := due_at(hosted):
                metrics.timer_lateness.observe((tx.now - due) / 1000)
        else:
            timers.reschedule(queue, job, hosted)
