"""What an operator does with apps."""

import secrets
from typing import Any

from msgspec.structs import replace

from ludo.game.accounts import App, AppNames
from ludo.game.refusals import Code, Invalid, Refusal
from ludo.game.seats import MAX_NAME
from ludo.store import documents, keys
from ludo.store.commit import Commit
from ludo.usecases.accounts.lookup import KEY_PREFIX
from ludo.usecases.accounts.revising import revise
from ludo.usecases.backend import Backend
from ludo.usecases.call import Call, digest
from ludo.usecases.retries import until_committed


def create(backend: Backend, name: str, allows_guests: bool = False) -> tuple[App, str]:
    """The app and its key."""
    if not (0 < len(name) <= MAX_NAME and name.isprintable() and name == name.strip()):
        raise Invalid("#", f"A name is 1 to {MAX_NAME} printable characters, with no outer spaces.")
    app_id = keys.id_from("app", secrets.token_bytes(16))
    key = _new_key(app_id)

    def attempt() -> App | None:
        now, names, _ = documents.load(backend.database, documents.APP_NAMES)
        ids = names.ids if names else {}
        if name in ids:
            raise Invalid("#", f"There is an app named {name} already. Rotate it for a new key.")
        app, commit = App(app_id, name, digest(key), allows_guests, now), Commit()
        documents.stage(commit, documents.APP_NAMES, names, AppNames({**ids, name: app_id}))
        documents.stage(commit, documents.app(app_id), None, app)
        return app if commit.send(backend.database) else None

    return until_committed(attempt), key


def list_all(backend: Backend) -> list[App]:
    stored = (
        documents.load(backend.database, documents.app(i)).value for i in _ids(backend).values()
    )
    return [app for app in stored if app]


def rotate(backend: Backend, name_or_id: str) -> str:
    """A new key in place of the old. It also brings a revoked app back."""
    key = _new_key(app_id := _find(backend, name_or_id))
    _change(backend, app_id, key_hash=digest(key))
    return key


def revoke(backend: Backend, name_or_id: str) -> None:
    _change(backend, _find(backend, name_or_id), key_hash=None)


def allow_guests(backend: Backend, name_or_id: str, allowed: bool) -> None:
    _change(backend, _find(backend, name_or_id), allows_guests=allowed)


def _change(backend: Backend, app_id: str, **changes: Any) -> None:
    def edit(app: App | None, *_: object) -> App:
        assert app
        return replace(app, **changes)

    revise(Call(backend), documents.app(app_id), edit)
    backend.accounts.clear()


def _find(backend: Backend, name_or_id: str) -> str:
    ids = _ids(backend)
    if name_or_id in ids.values():
        return name_or_id
    if name_or_id not in ids:
        raise Refusal(
            Code.NOT_FOUND, f"No app has the name or id {name_or_id!r}. See `ludo apps list`."
        )
    return ids[name_or_id]


def _ids(backend: Backend) -> dict[str, str]:
    names = documents.load(backend.database, documents.APP_NAMES).value
    return names.ids if names else {}


def _new_key(app_id: str) -> str:
    return f"{KEY_PREFIX}{app_id.removeprefix('app_')}_{secrets.token_hex(20)}"
