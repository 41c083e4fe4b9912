"""Delivers each event at least once: nothing is marked as sent until the receiver has answered."""

import time
from contextlib import closing, suppress
from functools import partial

from ludo.accounts.credentials import digest
from ludo.apps.usecases import disable_webhooks
from ludo.feed import storage as feed
from ludo.feed.model import FeedItem
from ludo.feed.storage import EntryId, FeedEntry
from ludo.players.lookup import live_app
from ludo.store.errors import Unreadable
from ludo.store.queues import LEASE_MS, Job
from ludo.store.services import Services
from ludo.telemetry import metrics
from ludo.webhooks import holding, message, schedule
from ludo.webhooks import storage as deliveries
from ludo.webhooks import usecases as endpoints
from ludo.webhooks.http_client import HttpClient
from ludo.webhooks.model import Attempt, Subject, Webhook
from ludo.webhooks.slots import Slots
from ludo.webhooks.storage import DeliveryCursor, Failures, Move, Retry, Span

BATCH, BATCH_SECONDS = 50, 1.0
STRAY_MS = 60_000  # a cursor this far behind, with no webhook, is not one that is being created
GONE = 410


class _Paused(Exception):
    """The receiver has asked to be sent nothing for now."""

    def __init__(self, milliseconds: int) -> None:
        self.milliseconds = milliseconds


class Dispatcher:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._slots = Slots()

    def attend(self, job: Job) -> None:
        cursor, retry = deliveries.parse(job)
        with self._slots.take(cursor.webhook_id) as wait_ms:
            if wait_ms:
                self._services.deliveries.put_off(job, wait_ms)
            else:
                self._run(job, cursor, retry)

    def _run(self, job: Job, cursor: DeliveryCursor, retry: Retry | None) -> None:
        services, app_id = self._services, cursor.app_id
        webhook = endpoints.of_app(services, app_id).find(cursor.webhook_id)
        if webhook is None or webhook.disabled:
            self._abandon(job, cursor)
            return
        is_live = bool(live_app(services, app_id, trusts_cache=True))
        with closing(_Session(services, job, cursor, webhook, is_live)) as session:
            try:
                if retry:
                    session.try_again(retry)
                else:
                    session.send_unsent()
            except _Paused as pause:
                services.deliveries.put_off(job, pause.milliseconds)

    def _abandon(self, job: Job, cursor: DeliveryCursor) -> None:
        services = self._services
        if position := services.deliveries.position(cursor):
            unread = feed.read_shard(
                services.database, cursor.shard, cursor.app_id, EntryId.parse(position), 1
            )
            if unread and unread[0].id.time > services.database.now() - STRAY_MS:
                return  # it is looked at again when its lease lapses
            services.deliveries.close_cursors(cursor.app_id, cursor.webhook_id)
        services.deliveries.drop(job)


class _Session:
    """One job's deliveries, over one connection."""

    def __init__(
        self, services: Services, job: Job, cursor: DeliveryCursor, webhook: Webhook, is_live: bool
    ) -> None:
        settings = services.settings
        self._services, self._job, self._cursor, self._webhook = services, job, cursor, webhook
        self._is_live = is_live  # a revoked app's events are passed over
        self._client = HttpClient(
            webhook.url, settings.webhook_allow, settings.webhook_timeout_seconds
        )
        self._now = services.database.now()
        self._oldest = self._now - settings.feed_retention_seconds * 1000
        self._attempts: list[Attempt] = []

    def send_unsent(self) -> None:
        store = self._services.deliveries
        span = store.unsent(self._job)
        # A job that another worker has taken over must not be offered to a third.
        if span is None or self._send(span):
            store.rest(self._job, holding.PROBE_MS)

    def try_again(self, retry: Retry) -> None:
        store, cursor, number = self._services.deliveries, self._cursor, retry.attempts + 1
        entry = feed.read_one(
            self._services.database, cursor.shard, cursor.app_id, EntryId.parse(retry.entry_id)
        )
        if entry is None or not (item := self._item_if_wanted(entry)):
            store.end_retry(self._job, delivered=False)
        elif self._deliver(entry, item, number, retry.has_own_id):
            store.end_retry(self._job, delivered=True)
        else:
            store.repeat_retry(self._job, retry, schedule.retry_delay_ms(number))

    def close(self) -> None:
        self._client.finish()
        if self._attempts:
            self._services.deliveries.note_attempts(self._webhook.id, self._attempts)

    def _send(self, span: Span) -> bool:
        """Goes through a batch. False if the job is no longer this worker's."""
        store, job = self._services.deliveries, self._job
        until = time.monotonic() + BATCH_SECONDS
        failures = store.failures(self._cursor)
        if span.failure in failures.by_entry and not self._may_probe(failures):
            return True
        entries, end = self._read(span)
        move = Move(span.after, span.after)
        held_by = None
        for entry in entries:
            if item := self._item_if_wanted(entry):
                subject = Subject(item.game_id, item.what.type)
                is_doomed = holding.should_hold(subject, failures.by_entry.values())
                may_probe = self._may_probe(failures)
                failure = min(failures.by_entry) if is_doomed else None
                if not is_doomed or may_probe:
                    if move.entries and not store.pass_unsent(job, move, held_by):
                        return False
                    if not self._try_first(entry, item, move.end, subject, failure):
                        return False
                    # A held event that is probed goes to the back, so that the next gets its turn.
                    has_probed_held = is_doomed and span.last is not None
                    if has_probed_held or self._client.given_up or time.monotonic() > until:
                        return True
                    move, held_by = Move(str(entry.id), str(entry.id)), None
                    failures = store.failures(self._cursor)
                    continue
                held_by = failure
            move = Move(move.start, str(entry.id), move.entries + 1)
        return move.start == end or store.pass_unsent(job, move._replace(end=end), held_by)

    def _may_probe(self, failures: Failures) -> bool:
        return self._now > failures.latest_at + holding.PROBE_MS

    def _read(self, span: Span) -> tuple[list[FeedEntry], str]:
        """A batch, and the place after it. Entries may have left the feed."""
        shard, app_id, _ = self._cursor
        after = max(EntryId.parse(span.after), EntryId(self._oldest))
        entries = feed.read_shard(self._services.database, shard, app_id, after, BATCH)
        if span.last:
            entries = [entry for entry in entries if entry.id <= EntryId.parse(span.last)]
            if len(entries) < BATCH:
                return entries, span.last
        return entries, str(entries[-1].id if entries else after)

    def _try_first(
        self, entry: FeedEntry, item: FeedItem, start: str, subject: Subject, failure: str | None
    ) -> bool:
        """With a `failure` to be held by, it is a probe, which must not add to the retries."""
        store, job, move = self._services.deliveries, self._job, Move(start, str(entry.id), 1)
        if self._deliver(entry, item, 1):
            return store.pass_delivered(job, move)
        if failure:
            return store.pass_unsent(job, move, failure, probed=True)
        return store.pass_failed(job, move, subject, schedule.retry_delay_ms(1))

    def _item_if_wanted(self, entry: FeedEntry) -> FeedItem | None:
        types, database = self._webhook.event_types, self._services.database
        with suppress(Unreadable):
            if (
                self._is_live
                and entry.id.time >= self._oldest
                and (not types or entry.type in types)
            ):
                return next(iter(feed.items_of(database, self._cursor.app_id, [entry])), None)
        return None

    def _deliver(
        self, entry: FeedEntry, item: FeedItem, number: int, has_own_id: bool = False
    ) -> bool:
        webhook, services = self._webhook, self._services
        # Asked before every attempt, since any worker may have been told to pause.
        if left := services.deliveries.pause_left_ms(webhook.id):
            raise _Paused(left)
        owner = webhook.id if has_own_id else f"{self._cursor.app_id} {webhook.url}"
        message_id = f"msg_{digest(f'{owner} {entry.shard} {entry.id}').hex()}"
        keep_lease = partial(services.deliveries.put_off, self._job, LEASE_MS)
        attempt, reply = message.send(
            self._client, webhook.secret, message_id, item, number, keep_lease
        )
        if reply and (pause := schedule.pause_ms(reply, number, int(time.time() * 1000))):
            services.deliveries.pause(webhook.id, pause)
        self._attempts.append(attempt)
        metrics.webhook_attempts.labels("delivered" if attempt.succeeded else "failed").inc()
        if attempt.status == GONE:
            disable_webhooks(services, self._cursor.app_id, webhook.id)
        return attempt.succeeded
