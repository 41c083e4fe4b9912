"""An app's webhooks."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from ludo.game.accounts import Attempt, Webhook, Webhooks
from ludo.game.refusals import Code, Invalid, Refusal
from ludo.store import documents, feed, keys
from ludo.usecases.accounts.revising import revise
from ludo.usecases.backend import Backend
from ludo.usecases.call import Call
from ludo.usecases.webhooks.addresses import check_url


def create(call: Call, url: str, event_types: Sequence[str] | None = None) -> tuple[Webhook, bool]:
    """Also returns whether this was a repeat."""
    backend, app_id = call.backend, call.require_app()
    check_url(url, backend.settings.webhook_allow)
    types = tuple(dict.fromkeys(event_types)) if event_types else None

    def edit(webhooks: Webhooks | None, now: int, nonce: bytes) -> Webhooks:
        items = webhooks.items if webhooks else ()
        if len(items) >= (most := backend.settings.max_webhooks):
            raise Invalid("#", f"An app may have {most} webhooks. Delete one first.")
        webhook = Webhook(keys.id_from("wh", nonce), url, secrets.token_bytes(32), now, types)
        # Lanes first, so that a webhook never exists without them. Stray ones close themselves.
        backend.outbox.open_lanes(app_id, webhook.id, feed.ends(backend.database, app_id))
        return Webhooks((*items, webhook))

    webhooks, nonce, replayed = revise(call, documents.webhooks(app_id), edit, creates=True)
    return _existing(webhooks, keys.id_from("wh", nonce)), replayed


def of_app(backend: Backend, app_id: str) -> Webhooks:
    return documents.load(backend.database, documents.webhooks(app_id)).value or Webhooks()


def list_all(call: Call) -> Sequence[Webhook]:
    return of_app(call.backend, call.require_app()).items[::-1]


def get(call: Call, webhook_id: str) -> Webhook:
    return _existing(of_app(call.backend, call.require_app()), webhook_id)


def attempts(call: Call, webhook_id: str) -> Sequence[Attempt]:
    return call.backend.outbox.attempts(get(call, webhook_id).id)


def delete(call: Call, webhook_id: str) -> None:
    app_id = call.require_app()

    def edit(webhooks: Webhooks | None, *_: object) -> Webhooks:
        webhooks = webhooks or Webhooks()
        doomed = _existing(webhooks, webhook_id)
        return Webhooks(tuple(webhook for webhook in webhooks.items if webhook is not doomed))

    revise(call, documents.webhooks(app_id), edit)
    call.backend.outbox.close_lanes(app_id, webhook_id)


def disable(backend: Backend, app_id: str, webhook_id: str) -> None:
    def edit(webhooks: Webhooks | None, *_: object) -> Webhooks:
        items = webhooks.items if webhooks else ()
        return Webhooks(
            tuple(replace(w, disabled=True) if w.id == webhook_id else w for w in items)
        )

    revise(Call(backend), documents.webhooks(app_id), edit)
    backend.outbox.close_lanes(app_id, webhook_id)


def _existing(webhooks: Webhooks, webhook_id: str) -> Webhook:
    if (webhook := webhooks.find(webhook_id)) is None:
        raise Refusal(Code.NOT_FOUND, "This app has no such webhook. GET /v1/webhooks lists them.")
    return webhook
