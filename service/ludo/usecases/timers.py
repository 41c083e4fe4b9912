"""What a worker does for a game whose time has come."""

import logging
from contextlib import suppress

from ludo.accounts.feed import EXPIRED
from ludo.game.commands import Proceed
from ludo.game.decide import due_at
from ludo.store import documents
from ludo.store.due import DueQueue, Job
from ludo.store.errors import Unreadable
from ludo.telemetry import metrics
from ludo.usecases.context import Context
from ludo.usecases.services import Services
from ludo.usecases.transaction import LostRace, Transaction

log = logging.getLogger(__name__)


def attend(services: Services, queue: DueQueue, job: Job) -> None:
    """One attempt is enough: whoever wins a race has set the game's timers anew."""
    timers = services.games.timers
    tx = Transaction(Context.of_service(services), documents.game(job.name))
    try:
        tx.load()
    except Unreadable as error:
        log.error("%s is set aside for an hour. %s", job.name, error)
        timers.set_aside(queue, job)
        return
    hosted = tx.found
    with suppress(LostRace):
        if hosted and hosted.expires_at <= tx.now:
            tx.delete_game(hosted, EXPIRED)
            tx.commit()
        elif hosted and tx.apply(hosted, Proceed()).value != hosted:
            # Bots that play alone can wait for room.
            tx.writes.needs_room = timers.queue_for(hosted.game) is not timers.deadlines
            tx.commit()
            if due := due_at(hosted):
                metrics.timer_lateness.observe((tx.now - due) / 1000)
        else:
            timers.reschedule(queue, job, hosted)
