"""The loops that every worker runs beside its requests. There is no leader."""

import threading
import time
from collections.abc import Callable
from functools import partial

from ludo.games import timers
from ludo.players import guests
from ludo.server.sweeper import LOOK_SECONDS, Sweeper
from ludo.store.queues import DueQueue, Job
from ludo.store.services import Services
from ludo.webhooks.delivery import Dispatcher
from ludo.webhooks.slots import SLOTS

LONGEST_JOB_SECONDS = 0.2  # any longer was spent waiting for Redis


def start(services: Services) -> None:
    """The threads are greenlets once gevent has patched the standard library."""
    queues = services.games.timers

    def bot_sweeper(queue: DueQueue, rest: float) -> Sweeper:
        """After each job it rests `rest` times as long, which bounds its share of the worker."""

        def play(job: Job) -> None:
            began = time.monotonic()
            timers.attend(services, queue, job)
            time.sleep(rest * min(time.monotonic() - began, LONGEST_JOB_SECONDS))

        return Sweeper(queue, play, at_once=1)

    attend_deadline = partial(timers.attend, services, queues.deadlines)
    attend_other = partial(timers.attend, services, queues.other_jobs)
    loops: list[Callable[[threading.Event], None]] = [
        Sweeper(queues.deadlines, attend_deadline, at_once=16, round_seconds=LOOK_SECONDS).run,
        Sweeper(queues.other_jobs, attend_other, at_once=16).run,
        bot_sweeper(queues.paced_bots, rest=1).run,
        bot_sweeper(queues.fast_bots, rest=3).run,
        Sweeper(services.deliveries.queue, Dispatcher(services).attend, at_once=SLOTS).run,
        services.database.follow_failovers,
        services.database.follow_replicas,
        services.listeners.subscriber.run,
        services.listeners.recheck_forever,
        partial(guests.give_all_timers, services),
    ]
    for loop in loops:
        threading.Thread(target=loop, args=(services.stopping,), daemon=True).start()
