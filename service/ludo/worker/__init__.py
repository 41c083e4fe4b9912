"""The loops that every worker runs beside its requests. There is no leader."""

import threading
import time
from collections.abc import Callable
from functools import partial

from ludo.store.due import Job
from ludo.usecases import timers
from ludo.usecases.backend import Backend
from ludo.usecases.webhooks.delivery import Dispatcher
from ludo.usecases.webhooks.slots import SLOTS
from ludo.worker.sweeper import Sweeper


def start(backend: Backend) -> None:
    """The threads are greenlets once gevent has patched the standard library."""
    games = backend.games

    def play_bots(job: Job) -> None:
        # Rests for as long as it worked, so that bots alone take at most half a worker.
        began = time.monotonic()
        timers.attend(backend, games.bot_work, job)
        time.sleep(min(time.monotonic() - began, 0.1))

    loops: list[Callable[[threading.Event], None]] = [
        Sweeper(games.timers, partial(timers.attend, backend, games.timers), at_once=16).run,
        Sweeper(games.bot_work, play_bots, at_once=1).run,
        Sweeper(backend.outbox.queue, Dispatcher(backend).attend, at_once=SLOTS).run,
        backend.database.follow_failovers,
        backend.hub.subscriber.run,
        backend.hub.recheck_forever,
    ]
    for loop in loops:
        threading.Thread(target=loop, args=(backend.stopping,), daemon=True).start()
