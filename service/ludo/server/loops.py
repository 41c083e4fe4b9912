"""The loops that every worker runs beside its requests. There is no leader."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial

from ludo.games import listing, timers
from ludo.players import bans, guests
from ludo.server.sweeper import Sweeper
from ludo.store import keys, messages
from ludo.store.errors import Unreadable
from ludo.store.queues import DueQueue, Job
from ludo.store.services import Services
from ludo.webhooks.delivery import Dispatcher
from ludo.webhooks.slots import SLOTS

log = logging.getLogger(__name__)

# A poll is a command for each shard, and polls are most of what an idle worker sends. They matter
# only for other workers' jobs, since a worker's own commits tell it of theirs.
TIMERS_POLL_SECONDS, OTHERS_POLL_SECONDS = 1.25, 4.0
TIMERS_AT_ONCE = 64
LONGEST_JOB_SECONDS = 0.2  # any longer was spent waiting for Redis

Loop = Callable[[threading.Event], None]


def start(services: Services, *others: Loop) -> None:
    """The rest waits for `start_work`, once the store is known to have been migrated."""
    database, listeners = services.database, services.listeners
    _start(services, database.follow_failovers, database.follow_replicas)
    _start(services, listeners.subscriber.run, listeners.recheck_forever, *others)


def start_work(
    services: Services, slots: Callable[[int], threading.Semaphore] = threading.Semaphore
) -> None:
    queues = services.queues
    on_timer = partial(attend, services, queues.timers)
    on_bots, on_delivery = partial(_play_and_rest, services), Dispatcher(services).attend
    _start(
        services,
        Sweeper(queues.timers, on_timer, slots(TIMERS_AT_ONCE), TIMERS_POLL_SECONDS).run,
        Sweeper(queues.bots, on_bots, slots(1), OTHERS_POLL_SECONDS).run,
        Sweeper(queues.deliveries, on_delivery, slots(SLOTS), OTHERS_POLL_SECONDS).run,
        partial(guests.expire_forever, services, listing.last_played),
    )


def attend(services: Services, queue: DueQueue, job: Job) -> None:
    """To a game's timer, a ban's, or to a message."""
    try:
        if keys.is_id("game", job.name):
            timers.attend(services, queue, job)
        elif keys.is_id("player", job.name):
            bans.lift_if_due(services, job.name)
        else:
            messages.attend(services, job)
    except Unreadable as error:
        log.error("%s is set aside for an hour. %s", job, error)
        queue.set_aside(job)


def _play_and_rest(services: Services, job: Job) -> None:
    """It rests for as long as it played, which leaves people at least half of the worker."""
    began = time.monotonic()
    attend(services, services.queues.bots, job)
    time.sleep(min(time.monotonic() - began, LONGEST_JOB_SECONDS))


def _start(services: Services, *loops: Loop) -> None:
    """The threads are greenlets once gevent has patched the standard library."""
    for loop in loops:
        threading.Thread(target=loop, args=(services.stopping,), daemon=True).start()
