"""Moves the whole service's time on, and does each job on the way at its own time."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from ludo.context import Context
from ludo.errors import Invalid
from ludo.games import listing
from ludo.players import guests
from ludo.server import loops
from ludo.settings import DAY
from ludo.store import keys, messages
from ludo.store.commit import Commit
from ludo.store.errors import OutcomeUnknown, Unavailable
from ludo.store.queues import LEASE_MS, TIMER_LEASE_MS, DueQueue, Job
from ludo.store.services import Services
from ludo.test_service.database import CLOCK_KEY, STEP
from ludo.test_service.once import commit_once
from ludo.test_service.pausing import sweepers_paused
from ludo.webhooks import storage
from ludo.webhooks.delivery import Dispatcher
from ludo.webhooks.storage import DeliveryStore

MOST_YEARS = 100  # indexes hold times as thirteen digits
# A receiver that never recovers is tried hundreds of times for each event. So an advance shares
# only so much real time among failing webhooks, and puts the rest off until a while after its end.
FAILING_SECONDS, PUT_OFF_MS = 10, 60_000
FOLLOW_SECONDS = 0.05


class Clock:
    def __init__(self, services: Services, directory: Path) -> None:
        """The workers keep their locks in the directory."""
        self._services, self._database, self._directory = services, services.database, directory
        self._dispatcher, self._deliveries = Dispatcher(services), DeliveryStore(services)
        self._queues = (services.queues.timers, services.queues.bots, services.queues.deliveries)
        self._parts = [(queue, shard) for queue in self._queues for shard in range(keys.SHARDS)]
        self._followed: bytes | None = None

    def advance(self, context: Context, advance_seconds: float) -> tuple[int, bool]:
        """The time, and whether this is a repeat. A repeat finishes what the first left undone."""
        context.require_app()
        with sweepers_paused(self._directory):
            is_repeat = commit_once(context, partial(self._move_goal, advance_seconds))
            try:
                self._reach_goal()
            except Unavailable as error:  # which would tell the caller that nothing has changed
                raise OutcomeUnknown(str(error)) from None
            return self._database.now(), is_repeat

    def follow_forever(self, stopping: threading.Event) -> None:
        """For the advances that other workers make."""
        while not stopping.wait(FOLLOW_SECONDS):
            with suppress(Unavailable):
                self._follow()

    def _move_goal(self, seconds: float, commit: Commit) -> None:
        goal = int(self._database.call("HGET", CLOCK_KEY, "goal") or 0) + round(seconds * 1000)
        if goal > MOST_YEARS * 366 * DAY * 1000:
            detail = f"The clock can go {MOST_YEARS} years ahead in all. Start a new service."
            raise Invalid("#/advance_seconds", detail)
        commit.write("HSET", CLOCK_KEY, "goal", goal)

    def _reach_goal(self) -> None:
        spent: defaultdict[str, float] = defaultdict(float)  # by failing webhook
        self._hurry_jobs_under_way()
        for queue, job, ends_at in self._due_jobs():
            if queue is not self._services.queues.deliveries:
                loops.attend(self._services, queue, job)
            elif (webhook_id := self._failing_webhook(job)) is None:
                self._dispatcher.attend(job)
            elif spent[webhook_id] < FAILING_SECONDS / len(spent):
                began = time.monotonic()
                self._dispatcher.attend(job)
                if not self._deliveries.is_accepting(webhook_id):
                    spent[webhook_id] += time.monotonic() - began
            else:
                self._database.call(*_reschedule(queue, job, ends_at + PUT_OFF_MS))
        self._follow()

    def _due_jobs(self) -> Iterator[tuple[DueQueue, Job, int]]:
        """Each with the clock moved to its time, and with the time at which the advance ends."""
        services, queue_keys = self._services, [queue.key(shard) for queue, shard in self._parts]
        while not services.stopping.is_set():
            ends_at, *found = self._database.run(STEP, [CLOCK_KEY], (LEASE_MS, *queue_keys))
            if found:
                (queue, shard), name = self._parts[found[0]], found[1]
                yield queue, Job(shard, name.decode()), ends_at
            elif not self._expire_some_guests():
                return
        raise Unavailable("The worker was stopped during an advance.")

    def _expire_some_guests(self) -> bool:
        can_expire = self._services.settings.guest_ttl_seconds > 0
        return can_expire and guests.expire_some(self._services, listing.last_played)

    def _hurry_jobs_under_way(self) -> None:
        """Some work is due although its job is not. Each such job is safe to run at any time.

        A request may still be handling its own message, such as a game's result, and a first
        delivery may have been put off for want of a connection.
        """
        (timers, _, deliveries), now = self._queues, self._database.now()
        at_once = {name for name, handler in messages.handlers().items() if handler.at_once}
        soon = self._jobs_between(timers, now, now + TIMER_LEASE_MS)
        waiting = self._jobs_between(deliveries, now, "+inf")
        self._database.call_many(
            [_reschedule(timers, job, now) for job in soon if str(job) in at_once]
            + [_reschedule(deliveries, job, now) for job in waiting if not storage.parse(job)[1]]
        )

    def _jobs_between(self, queue: DueQueue, start: int, end: int | str) -> list[Job]:
        reads = [("ZRANGE", queue.key(s), start, end, "BYSCORE") for s in range(keys.SHARDS)]
        found = enumerate(self._database.call_many(reads))
        return [Job(shard, name.decode()) for shard, names in found for name in names]

    def _failing_webhook(self, delivery: Job) -> str | None:
        """None for new events, unless the latest new event failed."""
        (_, _, webhook_id), retry = storage.parse(delivery)
        _, failures = self._deliveries.pause_and_failures(webhook_id)
        return webhook_id if retry or failures else None

    def _follow(self) -> None:
        """After an advance, corrects what this worker has timed by its own clock."""
        ahead, goal = self._database.call("HMGET", CLOCK_KEY, "ahead", "goal")
        if ahead != goal or ahead == self._followed:
            return
        self._services.cache.clear()
        self._services.listeners.wake_all()  # a stream of a game that is long over now closes
        for queue in self._queues:
            for shard, due in queue.poll().items():
                if due is not None:
                    queue.hint(shard, due)
            queue.hint(0, 0)  # its sweeper learns the time from a lease
        self._followed = ahead


def _reschedule(queue: DueQueue, job: Job, due: int) -> tuple[str | int, ...]:
    return ("ZADD", queue.key(job.shard), "XX", due, job.name)
