"""Delivers each event at least once: nothing is marked as sent until the receiver has answered."""

import hmac
import random
import time
from base64 import b64encode
from contextlib import closing

import msgspec

from ludo import __version__
from ludo.game.accounts import Attempt, Webhook
from ludo.store import feed, outbox
from ludo.store.due import LEASE_MS, Job
from ludo.store.errors import Unreadable
from ludo.store.feed import Entry, EntryId
from ludo.store.outbox import Lane, Retry, Way
from ludo.telemetry import metrics
from ludo.usecases.accounts.lookup import live_app
from ludo.usecases.backend import Backend
from ludo.usecases.call import digest
from ludo.usecases.webhooks import endpoints
from ludo.usecases.webhooks.courier import Courier, Undelivered
from ludo.usecases.webhooks.slots import Slots
from ludo.views.accounts import delivery_json

BATCH, BATCH_SECONDS = 50, 1.0
FIRST_RETRY_MS, LONGEST_RETRY_MS = 1500, 60 * 60 * 1000
STRAY_MS = 60_000  # a lane this far behind, with no webhook, is not one that is being created
GONE = 410


def retry_delay_ms(attempts: int) -> int:
    return int(
        min(FIRST_RETRY_MS * 2.5 ** min(attempts - 1, 20), LONGEST_RETRY_MS)
        * random.uniform(0.5, 1)
    )


class Dispatcher:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._slots = Slots()

    def attend(self, job: Job) -> None:
        lane, retry = outbox.parse(job)
        with self._slots.take(lane.webhook_id) as wait_ms:
            if wait_ms:
                self._backend.outbox.put_off(job, wait_ms)
            else:
                self._run(job, lane, retry)

    def _run(self, job: Job, lane: Lane, retry: Retry | None) -> None:
        backend, app_id = self._backend, lane.app_id
        webhook = endpoints.of_app(backend, app_id).find(lane.webhook_id)
        if webhook is None or webhook.disabled:
            self._abandon(job, lane)
            return
        is_live = backend.accounts.get(app_id, lambda: live_app(backend, app_id)) is not None
        with closing(_Round(backend, job, lane, webhook, is_live)) as deliveries:
            if retry:
                deliveries.try_again(retry)
            else:
                deliveries.send_unread()

    def _abandon(self, job: Job, lane: Lane) -> None:
        backend = self._backend
        if cursor := backend.outbox.cursor(lane):
            unread = feed.read_shard(
                backend.database, lane.shard, lane.app_id, EntryId.parse(cursor), 1
            )
            if unread and unread[0].id.time > backend.database.now() - STRAY_MS:
                return  # it is looked at again when its lease lapses
            backend.outbox.close_lanes(lane.app_id, lane.webhook_id)
        backend.outbox.drop(job)


class _Round:
    """One job's deliveries, over one connection."""

    def __init__(
        self, backend: Backend, job: Job, lane: Lane, webhook: Webhook, is_live: bool
    ) -> None:
        settings = backend.settings
        self._backend, self._job, self._lane, self._webhook = backend, job, lane, webhook
        self._is_live = is_live  # a revoked app's events are passed over
        self._courier = Courier(
            webhook.url, settings.webhook_allow, settings.webhook_timeout_seconds
        )
        self._oldest = backend.database.now() - settings.feed_retention_seconds * 1000
        self._attempts: list[Attempt] = []

    def send_unread(self) -> None:
        box, lane = self._backend.outbox, self._lane
        cursor = box.cursor(lane)
        # A lane that another worker has taken over must not be offered to a third.
        if cursor is None or self._send_after(cursor) is not Way.LOST:
            box.rest(lane)

    def try_again(self, retry: Retry) -> None:
        lane = self._lane
        entry = feed.read_one(
            self._backend.database, lane.shard, lane.app_id, EntryId.parse(retry.entry_id)
        )
        again_in = (
            self._deliver(entry, retry.attempts + 1) if entry and self._wants(entry) else None
        )
        self._backend.outbox.settle(lane, self._job, retry, again_in)

    def close(self) -> None:
        if not self._courier.given_up:  # else its thread closes it
            self._courier.close()
        if self._attempts:
            self._backend.outbox.note_attempts(self._webhook.id, self._attempts)

    def _send_after(self, cursor: str) -> Way:
        box, lane, until = self._backend.outbox, self._lane, time.monotonic() + BATCH_SECONDS
        after = max(EntryId.parse(cursor), EntryId(self._oldest))
        reached, passed = str(after), 0
        for entry in feed.read_shard(self._backend.database, lane.shard, lane.app_id, after, BATCH):
            reached, passed = str(entry.id), passed + 1
            if self._wants(entry):
                way = box.advance(lane, cursor, reached, passed, self._deliver(entry, 1))
                if way is not Way.OPEN or self._courier.given_up or time.monotonic() > until:
                    return way
                cursor, passed = reached, 0
        return Way.OPEN if reached == cursor else box.advance(lane, cursor, reached, passed, None)

    def _wants(self, entry: Entry) -> bool:
        try:
            kind = entry.item().what.type
        except Unreadable:
            return False
        types = self._webhook.event_types
        return self._is_live and entry.id.time >= self._oldest and (not types or kind in types)

    def _deliver(self, entry: Entry, number: int) -> int | None:
        """If it failed, the milliseconds until the next try."""
        item, webhook, backend = entry.item(), self._webhook, self._backend
        message_id = f"msg_{digest(f'{webhook.id} {entry.shard} {entry.id}').hex()}"
        body, now = msgspec.json.encode(delivery_json(item)), time.time()
        status = error = None
        try:
            headers = _headers(webhook.secret, message_id, int(now), body)
            status = self._courier.post(
                body, headers, lambda: backend.outbox.put_off(self._job, LEASE_MS)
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
            endpoints.disable(backend, self._lane.app_id, webhook.id)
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
