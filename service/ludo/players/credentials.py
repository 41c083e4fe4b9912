"""Finding who is behind an app key or a player token."""

import hmac
from typing import NamedTuple

from ludo.apps.model import KEY_PREFIX
from ludo.apps.storage import live_app
from ludo.errors import Code, Refusal, banned
from ludo.players import guests
from ludo.players.model import TOKEN_PREFIX, Player
from ludo.players.storage import cached_player
from ludo.store.keys import digest
from ludo.store.services import Services
from ludo.telemetry import logs


class Caller(NamedTuple):
    """The fields of a `Context` that a credential gives."""

    app_id: str | None = None
    player: Player | None = None
    revocations: int = 0


def authenticate(services: Services, credential: str | None, trusts_cache: bool = True) -> Caller:
    if credential is None or not credential.startswith((KEY_PREFIX, TOKEN_PREFIX)):
        return Caller()
    look_up = _by_key if credential.startswith(KEY_PREFIX) else _by_token
    owner, hashed = credential.split("_")[1], digest(credential)
    # The cache is never believed in a refusal, so that a new credential works at once.
    caller = trusts_cache and look_up(services, owner, hashed, True)
    if not caller or (caller.player and caller.player.banned):
        caller = look_up(services, owner, hashed, False)
    if not caller:
        detail = "That app key or player token is not known. It may have been replaced or revoked."
        raise Refusal(Code.UNAUTHORIZED, detail)
    logs.note_caller(caller.app_id, caller.player.id if caller.player else None)
    if caller.player:
        guests.note_use(services, caller.player)
        if caller.player.banned:
            raise banned()
    return caller


def _by_key(services: Services, owner: str, hashed: bytes, trusts_cache: bool) -> Caller | None:
    app = live_app(services, f"app_{owner}", trusts_cache)
    if app is None:
        return None
    is_current = hmac.compare_digest(app.key_hash or b"", hashed)
    if is_current or (hashed in app.old_keys and services.database.now() < app.old_keys[hashed]):
        return Caller(app.id, revocations=app.revocations)
    return None


def _by_token(services: Services, owner: str, hashed: bytes, trusts_cache: bool) -> Caller | None:
    player = cached_player(services, f"player_{owner}", trusts_cache)
    if player is None or hashed not in player.token_hashes:
        return None
    if player.app_id:
        app = live_app(services, player.app_id, trusts_cache)
        if app is None or not player.outlives(app.revocations):
            return None
    return Caller(player.app_id, player)
