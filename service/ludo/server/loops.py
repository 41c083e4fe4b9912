"""The loops that every worker runs beside its requests. There is no leader."""

import threading
import time
from collections.abc import Callable
from functools import partial

from ludo.server.sweeper import Sweeper
from ludo.store.due import Job
from ludo.usecases import timers
from ludo.usecases.services import Services
from ludo.webhooks.delivery import Dispatcher
from ludo.webhooks.slots import SLOTS


def start(services: Services) -> None:
    """The threads are greenlets once gevent has patched the standard library."""
    queues = services.games.timers

    def play_bots(job: Job) -> None:
        # Rests for as long as it worked, so that bots alone take at most half a worker.
        began = time.monotonic()
        timers.attend(services, queues.bot_work, job)
        time.sleep(min(time.monotonic() - began, 0.1))

    loops: list[Callable[[threading.Event], None]] = [
        Sweeper(
            queues.deadlines, partial(timers.attend, services, queues.deadlines), at_once=16
        ).run,
        Sweeper(queues.bot_work, play_bots, at_once=1).run,
        Sweeper(services.deliveries.queue, Dispatcher(services).attend, at_once=SLOTS).run,
        services.database.follow_failovers,
        services.listeners.subscriber.run,
        services.listeners.recheck_forever,
    ]
    for loop in loops:
        threading.Thread(target=loop, args=(services.stopping,), daemon=True).start()
