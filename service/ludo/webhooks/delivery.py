"""Delivers each event at least once: nothing is marked as sent until the receiver has answered.

A cursor sends each event once, and leaves those that fail to retries. After a long run of failures
the webhook backs off: its cursors stay where they are, and it is only probed until one succeeds.
"""

import time
from contextlib import closing, suppress
from functools import partial
from random import Random

from ludo.apps.storage import live_app
from ludo.feed import storage as feed
from ludo.feed.model import FeedItem, is_wanted
from ludo.feed.storage import EntryId, FeedEntry
from ludo.store.errors import Unreadable
from ludo.store.queues import LEASE_MS, Job
from ludo.store.services import Services
from ludo.telemetry import metrics
from ludo.webhooks import message, schedule, storage, usecases
from ludo.webhooks.http_client import HttpClient
from ludo.webhooks.model import Attempt, Webhook
from ludo.webhooks.slots import Slots
from ludo.webhooks.storage import DeliveryCursor, DeliveryStore, Retry

BATCH, BATCH_SECONDS = 50, 1.0
STRAY_MS = 60_000  # a cursor this far behind, with no webhook, is not one that is being created
GONE = 410


class _NotNow(Exception):
    """The job is to run again after a time."""

    def __init__(self, milliseconds: int) -> None:
        self.milliseconds = milliseconds


class Dispatcher:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = DeliveryStore(services)
        self._slots = Slots()

    def attend(self, job: Job) -> None:
        cursor, retry = storage.parse(job)
        try:
            with self._slots.take(cursor.webhook_id) as wait_ms:
                if wait_ms:
                    raise _NotNow(wait_ms)
                self._run(job, cursor, retry)
        except _NotNow as wait:
            self._store.put_off(job, wait.milliseconds)

    def _run(self, job: Job, cursor: DeliveryCursor, retry: Retry | None) -> None:
        services, store = self._services, self._store
        webhook = usecases.of_app(services, cursor.app_id).find(cursor.webhook_id)
        if (position := store.position(cursor)) is None:
            store.drop(job)
        elif webhook is None or webhook.disabled:
            self._close_if_stray(cursor, position)
        elif retry:
            with closing(_Session(services, job, cursor, webhook)) as session:
                following = session.try_again(retry)
            store.end_retry(cursor, retry, following, session.retry_delay_ms(retry.attempts + 1))
        else:
            with closing(_Session(services, job, cursor, webhook)) as session:
                reached = session.send_batch(position)
            if reached:  # a job that another worker has taken over must not be offered to a third
                store.rest(cursor, reached)

    def _close_if_stray(self, cursor: DeliveryCursor, position: EntryId) -> None:
        """Either way, a job that is left is looked at again when its lease lapses."""
        database = self._services.database
        unread = feed.read_shard(database, cursor.shard, cursor.app_id, position, 1)
        if not unread or unread[0].id.time <= database.now() - STRAY_MS:
            self._store.close_cursors(cursor.app_id, cursor.webhook_id)


class _Session:
    """One job's deliveries, over one connection."""

    def __init__(
        self, services: Services, job: Job, cursor: DeliveryCursor, webhook: Webhook
    ) -> None:
        settings, store = services.settings, DeliveryStore(services)
        self._services, self._store, self._cursor, self._webhook = services, store, cursor, webhook
        # A revoked app's events are passed over.
        self._is_live = bool(live_app(services, cursor.app_id, trusts_cache=True))
        keep_lease = partial(store.put_off, job, LEASE_MS)
        self._client = HttpClient(
            webhook.url, settings.webhook_allow, settings.webhook_timeout_seconds, keep_lease
        )
        self._now = services.database.now()
        self._oldest = self._now - settings.feed_retention_seconds * 1000
        self._attempts: list[Attempt] = []

    def send_batch(self, position: EntryId) -> EntryId | None:
        """Returns where the cursor has got to, unless the job is no longer this worker's."""
        cursor, until = self._cursor, time.monotonic() + BATCH_SECONDS
        end, count = max(position, EntryId(self._oldest)), 0
        database = self._services.database
        for entry in feed.read_shard(database, cursor.shard, cursor.app_id, end, BATCH):
            end, count = entry.id, count + 1
            if not (item := self._item_if_wanted(entry)):
                continue
            failures = self._take_turn()
            if schedule.is_backing_off(failures):
                self._probe(entry, item, failures)
                raise _NotNow(0)
            message_id = self._message_id(entry)
            is_delivered = self._deliver(item, message_id, 1, failures)
            retry = None if is_delivered else Retry(end, 1, message_id)
            delay = self.retry_delay_ms(1)
            if not self._store.advance(cursor, position, end, count, retry, delay):
                return None
            position, count = end, 0
            if time.monotonic() > until:
                break
        return end if end == position or self._store.advance(cursor, position, end, count) else None

    def try_again(self, retry: Retry) -> Retry | None:
        """Returns the next retry, if there is to be one."""
        cursor, number = self._cursor, retry.attempts + 1
        entry = feed.read_one(self._services.database, cursor.shard, cursor.app_id, retry.entry_id)
        if entry is None or not (item := self._item_if_wanted(entry)):
            return None
        least_ms = schedule.backed_off_retry_ms(self._now - entry.id.time, self._random(number))
        failures = self._take_turn(least_ms)
        if self._deliver(item, retry.message_id, number, failures):
            return None
        # Only refusals can end an event early, so that an outage loses nothing.
        refusals = retry.refusals + self._store.is_accepting(self._webhook.id)
        is_hopeless = refusals >= schedule.MOST_REFUSALS
        if is_hopeless and self._store.count_retries(cursor) > schedule.MOST_RETRIES:
            return None
        return retry._replace(attempts=number, refusals=refusals)

    def retry_delay_ms(self, attempts: int) -> int:
        return schedule.retry_delay_ms(attempts, self._random(attempts))

    def close(self) -> None:
        self._client.close()
        if self._attempts:
            self._store.note_attempts(self._webhook.id, self._attempts)

    def _random(self, tries: int) -> Random:
        return self._services.chance.random_for(f"webhook try {tries}")

    def _take_turn(self, least_backoff_ms: int = 0) -> int:
        """Raises unless the webhook may be sent something now. Returns its failures in a row."""
        paused_ms, failures = self._store.pause_and_failures(self._webhook.id)
        if paused_ms:
            raise _NotNow(paused_ms)
        if schedule.is_backing_off(failures):
            delay = schedule.probe_delay_ms(failures, random := self._random(failures))
            if left := self._store.claim_probe(self._webhook.id, delay):
                # At random, so that each shard gets its turn.
                raise _NotNow(max(int(left * random.uniform(1, 1.1)), least_backoff_ms))
        return failures

    def _probe(self, first: FeedEntry, item: FeedItem, failures: int) -> None:
        """Sends an unread event out of turn: the receiver may be refusing only those in front.

        It is the latest of some type, either now or at some earlier time.
        """
        random = self._random(failures)
        read = partial(self._store.latest_entries, self._cursor, first.id, BATCH)
        if (entries := read()) and random.random() < 0.5:
            entries = read(random.randint(first.id.time, entries[0].id.time))
        latest = {}
        for entry in reversed(entries):
            with suppress(Unreadable):
                if self._is_wanted(entry):
                    latest[entry.type] = entry
        chosen = random.choice([first, *latest.values()])
        if not (chosen_item := self._item_if_wanted(chosen)):
            chosen, chosen_item = first, item
        self._deliver(chosen_item, self._message_id(chosen), 1, failures)

    def _is_wanted(self, entry: FeedEntry) -> bool:
        is_of_type = is_wanted(entry.type, self._webhook.event_types)
        return self._is_live and entry.id.time >= self._oldest and is_of_type

    def _item_if_wanted(self, entry: FeedEntry) -> FeedItem | None:
        with suppress(Unreadable):
            if self._is_wanted(entry):
                items = feed.items_of(self._services.database, self._cursor.app_id, [entry])
                return next(iter(items), None)
        return None

    def _message_id(self, entry: FeedEntry) -> str:
        return message.id_of(self._cursor.app_id, self._webhook.url, entry.shard, entry.id)

    def _deliver(self, item: FeedItem, message_id: str, number: int, failures: int) -> bool:
        webhook, store, now = self._webhook, self._store, self._services.database.rough_now()
        attempt, reply = message.send(self._client, webhook.secret, message_id, item, now, number)
        self._attempts.append(attempt)
        metrics.webhook_attempts.labels("delivered" if attempt.succeeded else "failed").inc()
        real_now = int(time.time() * 1000)  # as a date in Retry-After is by the receiver's clock
        if reply and (pause := schedule.pause_ms(reply, number, real_now, self._random(number))):
            store.pause(webhook.id, pause)
        if attempt.status == GONE:
            usecases.disable(self._services, self._cursor.app_id, lambda w: w.id == webhook.id)
        elif attempt.succeeded and failures:
            store.forget_failures(webhook.id)
        elif not attempt.succeeded and number == 1:  # one event's retries must not slow the rest
            store.count_failure(webhook.id)
        return attempt.succeeded
