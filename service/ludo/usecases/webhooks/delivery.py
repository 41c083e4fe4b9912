"""Delivers each event at least once: nothing is marked as sent until the receiver has answered."""

import hmac
import random
import time
from base64 import b64encode
from collections import defaultdict
from contextlib import closing, suppress

import msgspec

from ludo import __version__
from ludo.game.accounts import Attempt, Webhook
from ludo.store import feed, outbox
from ludo.store.due import LEASE_MS, Job
from ludo.store.errors import Unreadable
from ludo.store.feed import Entry, EntryId
from ludo.store.outbox import Lane, Retry
from ludo.telemetry import metrics
from ludo.usecases.accounts.lookup import live_app
from ludo.usecases.backend import Backend
from ludo.usecases.call import digest
from ludo.usecases.webhooks import endpoints
from ludo.usecases.webhooks.courier import Courier, Undelivered
from ludo.views.accounts import delivery_json

AT_ONCE = 8  # to one receiver from one worker, so that a slow one cannot take every slot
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
        self._under_way: defaultdict[str, list[float]] = defaultdict(
            list
        )  # start times, by webhook

    def attend(self, job: Job) -> None:
        lane, retry = outbox.parse(job)
        running = self._under_way[lane.webhook_id]
        if len(running) >= AT_ONCE:
            # The slower the receiver has been, the later there will be room.
            wait_ms = max(time.monotonic() - running[0], 0.05) * 1000 * random.uniform(1, 3)
            self._backend.outbox.put_off(job, int(wait_ms))
            return
        running.append(began := time.monotonic())
        try:
            self._run(job, lane, retry)
        finally:
            running.remove(began)
            if not running:
                self._under_way.pop(lane.webhook_id, None)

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
        if cursor := box.cursor(lane):
            after = max(EntryId.parse(cursor), EntryId(self._oldest))
            self._send(
                cursor,
                feed.read_shard(self._backend.database, lane.shard, lane.app_id, after, BATCH),
                str(after),
            )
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

    def _send(self, cursor: str, entries: list[Entry], start: str) -> None:
        box, until = self._backend.outbox, time.monotonic() + BATCH_SECONDS
        reached, passed = start, 0
        for entry in entries:
            reached, passed = str(entry.id), passed + 1
            if self._wants(entry):
                may_go_on = box.advance(
                    self._lane, cursor, reached, passed, self._deliver(entry, 1)
                )
                if not may_go_on or self._courier.given_up or time.monotonic() > until:
                    return
                cursor, passed = reached, 0
        if reached != cursor:
            box.advance(self._lane, cursor, reached, passed, None)

    def _wants(self, entry: Entry) -> bool:
        types = self._webhook.event_types
        with suppress(Unreadable):
            kind = entry.item().what.type
            return self._is_live and entry.id.time >= self._oldest and (not types or kind in types)
        return False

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
