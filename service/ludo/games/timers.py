"""What a worker does for a game whose time has come."""

from contextlib import suppress

from ludo.context import Context
from ludo.feed.model import EXPIRED
from ludo.game.commands import Proceed
from ludo.games.advancing import due_at
from ludo.games.storage import reading, timers
from ludo.games.storage.indexes import entries_of
from ludo.games.transaction import GameTransaction
from ludo.store import documents
from ludo.store.errors import Unreadable
from ludo.store.queues import DueQueue, Job
from ludo.store.services import Services
from ludo.store.transaction import LostRace
from ludo.telemetry import metrics


def attend(services: Services, queue: DueQueue, job: Job) -> None:
    """One attempt is enough: whoever wins a race has set the game's timers anew."""
    ref = reading.ref(job.name)
    tx = GameTransaction(Context.of_service(services), ref.shard, ref)
    tx.load_as_stored()
    hosted, due = tx.found, None
    if hosted and hosted.expires_at <= tx.now:
        tx.delete_game(hosted, EXPIRED)
    elif tx.is_damaged:
        raise Unreadable("Its event log is not whole. Redis may be evicting keys.")
    elif hosted and tx.apply(hosted, Proceed()).value != hosted:
        tx.writes.needs_room, due = timers.has_bots_alone(hosted.game), due_at(hosted)
    else:  # nothing is due, so the leased job goes back as the game calls for
        times = (
            timers.due_times(services.queues, hosted, bool(entries_of(hosted))) if hosted else {}
        )
        documents.expect(tx.writes, ref, hosted)
        timers.update(tx.writes, job.name, [queue], times, tx.now)
        tx.writes.allow_oom = True
    with suppress(LostRace):
        tx.commit()
        if due:
            metrics.timer_lateness.observe((tx.now - due) / 1000)
