"""Finding who is behind a credential or an external id."""

import hmac

from ludo.game.accounts import App, Identity, Player
from ludo.game.refusals import Code, Refusal
from ludo.store import documents, keys
from ludo.usecases.backend import Backend
from ludo.usecases.call import Account, Call, digest

# A key or a player token begins with its owner's id under another prefix, so it needs no index.
KEY_PREFIX, TOKEN_PREFIX = "key_", "ptok_"


def account_of(backend: Backend, credential: str | None) -> Account | None:
    if credential is None or not credential.startswith((KEY_PREFIX, TOKEN_PREFIX)):
        return None
    hashed = digest(credential)
    account = backend.accounts.get(hashed, lambda: _load_account(backend, credential, hashed))
    if account is None:
        detail = "That app key or player token is not known. It may have been replaced or revoked."
        raise Refusal(Code.UNAUTHORIZED, detail)
    return account


def live_app(backend: Backend, app_id: str) -> App | None:
    """None if there is no such app, or it is revoked."""
    app = (
        documents.load(backend.database, documents.app(app_id)).value
        if keys.is_id("app", app_id)
        else None
    )
    return app if app and app.key_hash else None


def find_player(backend: Backend, player_id: str) -> Player | None:
    if not keys.is_id("player", player_id):
        return None
    return documents.load(backend.database, documents.player(player_id)).value


def id_for(app_id: str | None, external_id: str) -> str:
    return keys.id_from("player", digest(f"{app_id}\n{external_id}"))


def identity_of(call: Call, external_id: str) -> Identity:
    """The calling app's player, who need not have been created."""
    player = holder_of(call, external_id)
    return Identity(player.id if player else None, external_id)


def holder_of(call: Call, external_id: str) -> Player | None:
    player = find_player(call.backend, id_for(call.app_id, external_id))
    if player and player.same_as:
        player = find_player(call.backend, player.same_as)
    # A claim is void if its guest got another external id first.
    return player if player and player.external_id in (None, external_id) else None


def current_player(call: Call) -> Player | None:
    """Past the cache, which may not know of a new name or external id yet."""
    return call.player and find_player(call.backend, call.player.id)


def admit_to_game(call: Call, app_id: str | None) -> None:
    """For a newcomer or a rematch, where the app behind the caller is the game's."""
    if call.backend.settings.require_app:
        call.require_admission(app_id if app_id and live_app(call.backend, app_id) else None)


def _load_account(backend: Backend, credential: str, hashed: bytes) -> Account | None:
    owner = credential.split("_")[1]
    if credential.startswith(KEY_PREFIX):
        app = live_app(backend, f"app_{owner}")
        return Account(app.id) if app and hmac.compare_digest(app.key_hash or b"", hashed) else None
    player = find_player(backend, f"player_{owner}")
    if player is None or hashed not in player.token_hashes:
        return None
    if (app_id := player.app_id) and not backend.accounts.get(
        app_id, lambda: live_app(backend, app_id)
    ):
        return None
    return Account(app_id, player)
