"""What a worker does for a game whose time has come. It commits through a request's own guards."""

import logging

from ludo.game import timing
from ludo.game.commands import Proceed
from ludo.game.feed import EXPIRED, Removal
from ludo.game.hosted import HostedGame
from ludo.store.due import DueQueue, Job
from ludo.store.errors import Unreadable
from ludo.store.staging import Change
from ludo.telemetry import metrics
from ludo.usecases import ledger
from ludo.usecases.backend import Backend

log = logging.getLogger(__name__)


def attend(backend: Backend, queue: DueQueue, job: Job) -> None:
    """Losing a race needs no retry: the winner's commit has set the game's timers anew."""
    game_id = job.name
    try:
        now, hosted, _, _ = backend.games.load(game_id)
    except Unreadable as error:
        log.error("%s is set aside for an hour. %s", game_id, error)
        backend.games.set_aside(queue, job)
        return
    if hosted and hosted.expires_at <= now:
        expire(backend, hosted, now)
    elif hosted and (update := ledger.decided(hosted, Proceed(), now)).events:
        due = timing.due_at(hosted.game, hosted.dice)
        if ledger.commit(backend, update, now) and due:
            metrics.timer_lateness.observe((now - due) / 1000)
    else:
        backend.games.reschedule(queue, job, hosted)


def expire(backend: Backend, hosted: HostedGame, now: int) -> None:
    backend.games.commit([Change(hosted.game.id, hosted, None, removal=Removal(EXPIRED, now))])
