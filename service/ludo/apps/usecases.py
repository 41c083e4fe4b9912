"""What an operator does with apps, and what an app may change about itself."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from ludo.apps import storage
from ludo.apps.messages import AppRevoked
from ludo.apps.model import DEFAULT_RIGHTS, KEY_PREFIX, App, AppNames, Right
from ludo.apps.queues import LONGEST_QUEUE_NAME, MOST_QUEUES, Queue
from ludo.apps.storage import find_app, live_app
from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.game.seats import MAX_NAME
from ludo.store import documents, keys
from ludo.store.commit import Commit
from ludo.store.keys import digest
from ludo.store.limits import Limit
from ludo.store.services import Services
from ludo.store.transaction import Result, Transaction, transact

NAME_RULE = f"A name is 1 to {MAX_NAME} printable characters, with no outer spaces."


def is_name(text: str) -> bool:
    return 0 < len(text) <= MAX_NAME and text.isprintable() and text == text.strip()


def create(
    services: Services,
    name: str,
    allows_guests: bool = False,
    players_may: Sequence[Right] = DEFAULT_RIGHTS,
) -> tuple[App, str]:
    """The app and its key."""
    if not is_name(name):
        raise Invalid("#", NAME_RULE)
    app_id = keys.id_from("app", services.chance.random_for(f"app {name}").randbytes(16))
    key = _new_key(app_id)

    def change(tx: Transaction[App]) -> Result[App]:
        names = documents.get(services.database, storage.NAMES)
        ids = names.ids if names else {}
        if name in ids:
            raise Invalid("#", f"There is an app named {name} already. Rotate it for a new key.")
        documents.save(tx.writes, storage.NAMES, names, AppNames({**ids, name: app_id}))
        app = App(app_id, name, digest(key), allows_guests, tx.now, players_may=players_may)
        return tx.save(app)

    return transact(Context.of_service(services), storage.ref(app_id), change).value, key


def list_all(services: Services) -> list[App]:
    stored = (find_app(services, app_id, trusts_cache=False) for app_id in _ids(services).values())
    return [app for app in stored if app]


def named(services: Services, name_or_id: str) -> App:
    if app := find_app(services, _find(services, name_or_id), trusts_cache=False):
        return app
    raise _no_such_app(name_or_id)


def rotate(services: Services, name_or_id: str, grace_seconds: int = 0) -> str:
    """A new key. No earlier one outlasts the grace. It also brings a revoked app back."""
    key = _new_key(app_id := _find(services, name_or_id))

    def rotated(tx: Transaction[App], app: App) -> App:
        if app.closed_at:
            raise Invalid("#", f"{app.name} is being deleted. Run `ludo apps delete` to finish.")
        ends = tx.now + grace_seconds * 1000
        earlier = app.old_keys | {app.key_hash: ends} if app.key_hash and grace_seconds else {}
        old_keys = {old: min(until, ends) for old, until in earlier.items() if until > tx.now}
        return replace(app, key_hash=digest(key), old_keys=old_keys)

    if live_app(services, app_id) is None:
        revoke(services, app_id)  # in case a request slipped past the first
    _edit(Context.of_service(services), app_id, rotated)
    return key


def revoke(services: Services, name_or_id: str) -> None:
    """Ends for good what a leaked key may have left behind: members' tokens, and webhooks."""
    _edit(Context.of_service(services), _find(services, name_or_id), _revoked)


def close(services: Services, app_id: str) -> App:
    """Revokes it for good, as the first step of deleting it."""

    def closed(tx: Transaction[App], app: App) -> App:
        return app if app.closed_at else replace(_revoked(tx, app), closed_at=tx.now)

    return _edit(Context.of_service(services), app_id, closed).value


def forget(services: Services, app: App) -> None:
    """The last step of deleting it, which frees its name."""
    database = services.database
    while (names := documents.get(database, storage.NAMES)) and app.id in names.ids.values():
        others = {name: app_id for name, app_id in names.ids.items() if app_id != app.id}
        documents.save(commit := Commit(allow_oom=True), storage.NAMES, names, AppNames(others))
        commit.write("DEL", storage.ref(app.id).key)
        commit.send(database)


def allow_guests(services: Services, name_or_id: str, allowed: bool) -> None:
    _change(services, _find(services, name_or_id), allows_guests=allowed)


def start_checking_seats(services: Services, app_id: str | None) -> None:
    if (app := find_app(services, app_id)) and not app.checks_seats:
        _change(services, app.id, checks_seats=True)


def get_own(context: Context) -> App:
    app = find_app(context.services, context.require_app(), trusts_cache=False)
    assert app
    return app


def edit_own(context: Context, **changes: Any) -> Result[App]:
    return _edit(context, context.require_app(), lambda _, app: replace(app, **changes))


def put_queue(context: Context, name: str, queue: Queue) -> None:
    def revise(_: object, app: App) -> App:
        if len(queues := app.queues | {name: queue}) > MOST_QUEUES:
            raise Invalid("#", f"An app can have {MOST_QUEUES} queues. Delete one first.")
        return replace(app, queues=queues)

    app_id = context.require_app()
    if len(name) > LONGEST_QUEUE_NAME:
        raise Invalid("#", f"A queue's name has at most {LONGEST_QUEUE_NAME} characters.")
    _edit(context, app_id, revise)


def delete_queue(context: Context, name: str) -> None:
    def revise(_: object, app: App) -> App:
        if name not in app.queues:
            raise Refusal(Code.NOT_FOUND, "This app has no such queue. GET /v1/queues lists them.")
        return replace(app, queues={n: queue for n, queue in app.queues.items() if n != name})

    _edit(context, context.require_app(), revise)


def _revoked(tx: Transaction[App], app: App) -> App:
    tx.send(AppRevoked(app.id, tx.now))
    return replace(app, key_hash=None, old_keys={}, revocations=app.revocations + 1)


def _change(services: Services, app_id: str, **changes: Any) -> None:
    _edit(Context.of_service(services), app_id, lambda _, app: replace(app, **changes))


def _edit(
    context: Context, app_id: str, revise: Callable[[Transaction[App], App], App]
) -> Result[App]:
    def change(tx: Transaction[App]) -> Result[App]:
        if tx.found is None:
            raise _no_such_app(app_id)
        tx.charge_once(Limit.COSTLY)
        tx.writes.allow_oom = context.is_service  # a full Redis must not keep a leaked key alive
        return tx.save(revise(tx, tx.found))

    result = transact(context, storage.ref(app_id), change)
    context.services.cache.forget(app_id)
    return result


def _find(services: Services, name_or_id: str) -> str:
    ids = _ids(services)
    if name_or_id in ids.values():
        return name_or_id
    if name_or_id not in ids:
        raise _no_such_app(name_or_id)
    return ids[name_or_id]


def _no_such_app(name_or_id: str) -> Refusal:
    detail = f"No app has the name or id {name_or_id!r}. See `ludo apps list`."
    return Refusal(Code.NOT_FOUND, detail)


def _ids(services: Services) -> dict[str, str]:
    names = documents.get(services.database, storage.NAMES)
    return names.ids if names else {}


def _new_key(app_id: str) -> str:
    return f"{KEY_PREFIX}{app_id.removeprefix('app_')}_{secrets.token_hex(20)}"
