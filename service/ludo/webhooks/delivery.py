"""Delivers each event at least once: nothing is marked as sent until the receiver has answered."""

import hmac
import random
import time
from base64 import b64encode
from contextlib import closing

import msgspec

from ludo import __version__
from ludo.accounts.credentials import digest
from ludo.accounts.webhooks import Attempt, Webhook
from ludo.store import deliveries, feed
from ludo.store.deliveries import CursorState, DeliveryCursor, Retry
from ludo.store.due import LEASE_MS, Job
from ludo.store.errors import Unreadable
from ludo.store.feed import EntryId, FeedEntry
from ludo.telemetry import metrics
from ludo.usecases.accounts.lookup import live_app
from ludo.usecases.services import Services
from ludo.views.accounts import delivery_json
from ludo.webhooks import endpoints
from ludo.webhooks.http_client import HttpClient, Undelivered
from ludo.webhooks.slots import Slots

BATCH, BATCH_SECONDS = 50, 1.0
FIRST_RETRY_MS, LONGEST_RETRY_MS = 1500, 60 * 60 * 1000
STRAY_MS = 60_000  # a cursor this far behind, with no webhook, is not one that is being created
GONE = 410


def retry_delay_ms(attempts: int) -> int:
    return int(
        min(FIRST_RETRY_MS * 2.5 ** min(attempts - 1, 20), LONGEST_RETRY_MS)
        * random.uniform(0.5, 1)
    )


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
        is_live = services.accounts.get(app_id, lambda: live_app(services, app_id)) is not None
        with closing(_Session(services, job, cursor, webhook, is_live)) as session:
            if retry:
                session.try_again(retry)
            else:
                session.send_unread()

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
        self._oldest = services.database.now() - settings.feed_retention_seconds * 1000
        self._attempts: list[Attempt] = []

    def send_unread(self) -> None:
        store, cursor = self._services.deliveries, self._cursor
        position = store.position(cursor)
        # A cursor that another worker has taken over must not be offered to a third.
        if position is None or self._send_after(position) is not CursorState.LOST:
            store.rest(cursor)

    def try_again(self, retry: Retry) -> None:
        cursor = self._cursor
        entry = feed.read_one(
            self._services.database, cursor.shard, cursor.app_id, EntryId.parse(retry.entry_id)
        )
        again_in = (
            self._deliver(entry, retry.attempts + 1) if entry and self._wants(entry) else None
        )
        self._services.deliveries.settle(cursor, self._job, retry, again_in)

    def close(self) -> None:
        if not self._client.given_up:  # else its thread closes it
            self._client.close()
        if self._attempts:
            self._services.deliveries.note_attempts(self._webhook.id, self._attempts)

    def _send_after(self, position: str) -> CursorState:
        store, cursor, until = (
            self._services.deliveries,
            self._cursor,
            time.monotonic() + BATCH_SECONDS,
        )
        after = max(EntryId.parse(position), EntryId(self._oldest))
        reached, passed = str(after), 0
        for entry in feed.read_shard(
            self._services.database, cursor.shard, cursor.app_id, after, BATCH
        ):
            reached, passed = str(entry.id), passed + 1
            if self._wants(entry):
                state = store.advance(cursor, position, reached, passed, self._deliver(entry, 1))
                if (
                    state is not CursorState.OPEN
                    or self._client.given_up
                    or time.monotonic() > until
                ):
                    return state
                position, passed = reached, 0
        return (
            CursorState.OPEN
            if reached == position
            else store.advance(cursor, position, reached, passed, None)
        )

    def _wants(self, entry: FeedEntry) -> bool:
        try:
            kind = entry.item().what.type
        except Unreadable:
            return False
        types = self._webhook.event_types
        return self._is_live and entry.id.time >= self._oldest and (not types or kind in types)

    def _deliver(self, entry: FeedEntry, number: int) -> int | None:
        """If it failed, the milliseconds until the next try."""
        item, webhook, services = entry.item(), self._webhook, self._services
        message_id = f"msg_{digest(f'{webhook.id} {entry.shard} {entry.id}').hex()}"
        body, now = msgspec.json.encode(delivery_json(item)), time.time()
        status = error = None
        try:
            headers = _headers(webhook.secret, message_id, int(now), body)
            status = self._client.post(
                body, headers, lambda: services.deliveries.put_off(self._job, LEASE_MS)
            )
        except Undelivered as failure:
            error = str(failure)
        attempt = Attempt(
            message_id,
            int(now * 1000),
            item.game_id,
            item.seq,
            item.what.type,
            number,
            status,
            error,
        )
        self._attempts.append(attempt)
        metrics.webhook_attempts.labels("delivered" if attempt.succeeded else "failed").inc()
        if status == GONE:
            endpoints.disable(services, self._cursor.app_id, webhook.id)
        return None if attempt.succeeded else retry_delay_ms(number)


def _headers(secret: bytes, message_id: str, timestamp: int, body: bytes) -> dict[str, str]:
    signature = hmac.digest(secret, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "User-Agent": f"Ludo/{__version__}",
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
