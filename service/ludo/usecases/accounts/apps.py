"""What an operator does with apps, and what an app may change about itself."""

import secrets
from typing import Any

from msgspec.structs import replace

from ludo.accounts.apps import STRICT_RIGHTS, App, AppNames
from ludo.accounts.credentials import KEY_PREFIX, digest
from ludo.errors import Code, Invalid, Refusal
from ludo.game.seats import MAX_NAME
from ludo.store import documents, keys
from ludo.usecases.context import Context
from ludo.usecases.limits import Limit
from ludo.usecases.services import Services
from ludo.usecases.transaction import Result, Transaction, transact


def create(
    services: Services, name: str, allows_guests: bool = False, is_strict: bool = False
) -> tuple[App, str]:
    """The app and its key."""
    if not (0 < len(name) <= MAX_NAME and name.isprintable() and name == name.strip()):
        raise Invalid("#", f"A name is 1 to {MAX_NAME} printable characters, with no outer spaces.")
    app_id = keys.id_from("app", secrets.token_bytes(16))
    key = _new_key(app_id)

    def change(tx: Transaction[App]) -> Result[App]:
        names = documents.load(services.database, documents.APP_NAMES).value
        ids = names.ids if names else {}
        if name in ids:
            raise Invalid("#", f"There is an app named {name} already. Rotate it for a new key.")
        documents.save(tx.writes, documents.APP_NAMES, names, AppNames({**ids, name: app_id}))
        app = App(app_id, name, digest(key), allows_guests, tx.now)
        return tx.save(replace(app, players_may=STRICT_RIGHTS) if is_strict else app)

    return transact(Context.of_service(services), documents.app(app_id), change).value, key


def list_all(services: Services) -> list[App]:
    stored = (
        documents.load(services.database, documents.app(i)).value for i in _ids(services).values()
    )
    return [app for app in stored if app]


def rotate(services: Services, name_or_id: str) -> str:
    """A new key in place of the old. It also brings a revoked app back."""
    key = _new_key(app_id := _find(services, name_or_id))
    _change(services, app_id, key_hash=digest(key))
    return key


def revoke(services: Services, name_or_id: str) -> None:
    _change(services, _find(services, name_or_id), key_hash=None)


def allow_guests(services: Services, name_or_id: str, allowed: bool) -> None:
    _change(services, _find(services, name_or_id), allows_guests=allowed)


def note_ban(services: Services, app_id: str) -> None:
    if not ((app := services.accounts.app(app_id)) and app.has_banned):
        _change(services, app_id, has_banned=True)


def get_own(context: Context) -> App:
    app = documents.load(context.services.database, documents.app(context.require_app())).value
    assert app
    return app


def edit_own(context: Context, **changes: Any) -> Result[App]:
    return _edit(context, context.require_app(), changes)


def _change(services: Services, app_id: str, **changes: Any) -> None:
    _edit(Context.of_service(services), app_id, changes)


def _edit(context: Context, app_id: str, changes: dict[str, Any]) -> Result[App]:
    def change(tx: Transaction[App]) -> Result[App]:
        assert tx.found
        tx.charge_once(Limit.COSTLY)
        return tx.save(replace(tx.found, **changes))

    result = transact(context, documents.app(app_id), change)
    context.services.accounts.clear()
    return result


def _find(services: Services, name_or_id: str) -> str:
    ids = _ids(services)
    if name_or_id in ids.values():
        return name_or_id
    if name_or_id not in ids:
        raise Refusal(
            Code.NOT_FOUND, f"No app has the name or id {name_or_id!r}. See `ludo apps list`."
        )
    return ids[name_or_id]


def _ids(services: Services) -> dict[str, str]:
    names = documents.load(services.database, documents.APP_NAMES).value
    return names.ids if names else {}


def _new_key(app_id: str) -> str:
    return f"{KEY_PREFIX}{app_id.removeprefix('app_')}_{secrets.token_hex(20)}"
