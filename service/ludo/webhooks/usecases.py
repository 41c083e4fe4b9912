"""An app's webhooks."""

import secrets
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.feed import storage as feed
from ludo.store import documents, keys
from ludo.store.limits import Limit
from ludo.store.replication import await_replicas
from ludo.store.services import Services
from ludo.store.transaction import Result, Transaction, transact
from ludo.webhooks import storage
from ludo.webhooks.addresses import check_url
from ludo.webhooks.model import Attempt, Webhook, Webhooks
from ludo.webhooks.storage import DeliveryStore


def create(
    context: Context, url: str, event_types: Sequence[str] | None = None
) -> tuple[Webhook, bool]:
    """Also returns whether this was a repeat."""
    services, app_id = context.services, context.require_app()
    check_url(url, services.settings.webhook_allow)
    nonce = secrets.token_bytes(16)  # gives its id, so that a repeat can find it
    types = tuple(dict.fromkeys(event_types)) if event_types else None

    def change(tx: Transaction[Webhooks]) -> Result[Webhooks]:
        tx.charge_once(Limit.CREATING)
        tx.writes.needs_room = True
        items = tx.found.items if tx.found else ()
        if len(items) >= (most := services.settings.max_webhooks):
            raise Invalid("#", f"An app may have {most} webhooks. Delete one first.")
        webhook = Webhook(keys.id_from("wh", nonce), url, secrets.token_bytes(32), tx.now, types)
        # Cursors first, so that a webhook never exists without them. Stray ones close themselves.
        DeliveryStore(services).open_cursors(
            app_id, webhook.id, feed.ends(services.database, app_id)
        )
        await_replicas(services.database, *range(keys.SHARDS))  # or a failover could lose some
        return tx.save(Webhooks((*items, webhook)), nonce)

    result = transact(context, storage.ref(app_id), change)
    return _existing(result.value, keys.id_from("wh", result.receipt.nonce)), result.replayed


def of_app(services: Services, app_id: str) -> Webhooks:
    return documents.get(services.database, storage.ref(app_id)) or Webhooks()


def list_all(context: Context) -> Sequence[Webhook]:
    return of_app(context.services, context.require_app()).items[::-1]


def get(context: Context, webhook_id: str) -> Webhook:
    return _existing(of_app(context.services, context.require_app()), webhook_id)


def attempts(context: Context, webhook_id: str) -> Sequence[Attempt]:
    return DeliveryStore(context.services).attempts(get(context, webhook_id).id)


def delete(context: Context, webhook_id: str) -> None:
    app_id = context.require_app()

    def change(tx: Transaction[Webhooks]) -> Result[Webhooks]:
        webhooks = tx.found or Webhooks()
        doomed = _existing(webhooks, webhook_id)
        return tx.save(Webhooks(tuple(w for w in webhooks.items if w is not doomed)))

    transact(context, storage.ref(app_id), change)
    store = DeliveryStore(context.services)
    store.close_cursors(app_id, webhook_id)
    store.forget(webhook_id)


def disable(services: Services, app_id: str, is_meant: Callable[[Webhook], bool]) -> None:
    def change(tx: Transaction[Webhooks]) -> Result[Webhooks]:
        items = tx.found.items if tx.found else ()
        tx.writes.allow_oom = True
        return tx.save(
            Webhooks(tuple(replace(w, disabled=w.disabled or is_meant(w)) for w in items))
        )

    webhooks = transact(Context.of_service(services), storage.ref(app_id), change).value
    for webhook in filter(is_meant, webhooks.items):
        DeliveryStore(services).close_cursors(app_id, webhook.id)


def _existing(webhooks: Webhooks, webhook_id: str) -> Webhook:
    if (webhook := webhooks.find(webhook_id)) is None:
        raise Refusal(Code.NOT_FOUND, "This app has no such webhook. GET /v1/webhooks lists them.")
    return webhook
