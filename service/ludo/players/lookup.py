"""Finding who is behind a credential or an external id."""

import hmac

from ludo.accounts.credentials import KEY_PREFIX, TOKEN_PREFIX, Account, digest
from ludo.apps.model import App
from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal, banned
from ludo.players import guests
from ludo.players.model import Identity, Person, Player
from ludo.store import documents, keys
from ludo.store.services import Services


def account_of(
    services: Services, credential: str | None, trusts_cache: bool = True
) -> Account | None:
    if credential is None or not credential.startswith((KEY_PREFIX, TOKEN_PREFIX)):
        return None
    hashed = digest(credential)
    account = services.accounts.get(
        hashed, lambda: _load_account(services, credential, hashed, trusts_cache), trusts_cache
    )
    if account is None:
        raise _unknown_account()
    if account.player and account.player.banned:
        raise banned()
    return account


def live_app(services: Services, app_id: str, trusts_cache: bool = False) -> App | None:
    """None if there is no such app, or it is revoked. The cache is never believed in that."""
    if not keys.is_id("app", app_id):
        return None
    app = services.accounts.app(app_id, trusts_cache)
    if trusts_cache and not (app and app.key_hash):
        app = services.accounts.app(app_id, trusts_cache=False)
    return app if app and app.key_hash else None


def find_player(services: Services, player_id: str) -> Player | None:
    found = player_or_alias(services, player_id)
    return None if found and found.same_as else found


def player_or_alias(services: Services, player_id: str) -> Player | None:
    if not keys.is_id("player", player_id):
        return None
    return documents.load(services.database, documents.player(player_id)).value


def id_for(app_id: str | None, external_id: str) -> str:
    return keys.id_from("player", digest(f"{app_id}\n{external_id}"))


def own_player(context: Context, player_id: str) -> Player | None:
    """None if the calling app has no such player."""
    player = find_player(context.services, player_id)
    return player if player and player.app_id == context.app_id else None


def person_named(
    context: Context, external_id: str | None, player_id: str | None, pointer: str = "#"
) -> Person:
    """The calling app's player. One that is named by external id need not have been created."""
    if player_id is not None:
        if (player := own_player(context, player_id)) is None:
            raise Invalid(f"{pointer}/player_id", "This app has no such player. Check the id.")
        if external_id not in (None, player.external_id):
            detail = "player_id and external_id name different players. Send just one."
            raise Invalid(f"{pointer}/player_id", detail)
        return player.person
    if external_id is not None and (player := holder_of(context, external_id)):
        return Person(Identity(player.id, external_id), player.name, player.banned)
    return Person(Identity(None, external_id))


def identity_of(context: Context, external_id: str | None, player_id: str | None) -> Identity:
    """For finding seats and games, where a player who is not known just has none."""
    if player_id is not None and own_player(context, player_id) is None:
        return Identity(None, None)
    return person_named(context, external_id, player_id).identity


def holder_of(context: Context, external_id: str) -> Player | None:
    player = player_or_alias(context.services, id_for(context.app_id, external_id))
    if player and player.same_as:
        player = find_player(context.services, player.same_as)
    # A claim is void if its guest got another external id first.
    return player if player and player.external_id in (None, external_id) else None


def person_to_seat(
    context: Context, external_id: str | None, player_id: str | None, pointer: str = "#"
) -> Person:
    if (person := person_named(context, external_id, player_id, pointer)).is_banned:
        raise banned()
    return person


def player_with(services: Services, app_id: str | None, identity: Identity) -> Player | None:
    if identity.player_id:
        return find_player(services, identity.player_id)
    if identity.external_id:
        return holder_of(Context.of_service(services, app_id), identity.external_id)
    return None


def player_to_check(context: Context, app_id: str | None, identity: Identity) -> Player | None:
    """A seat's or a host's player, unless they cannot have been banned or signed out."""
    cache, key = context.services.accounts, (app_id, identity)
    if not (identity.player_id or (app_id and identity.external_id)):
        return None
    if (app := cache.app(app_id, context.trusts_cache)) and not app.checks_seats:
        return None
    # In a list, since the cache does not keep None.
    return cache.get(
        key, lambda: [player_with(context.services, app_id, identity)], context.trusts_cache
    )[0]


def admit_to_game(context: Context, app_id: str | None) -> None:
    """For a newcomer or a rematch, where the app behind the caller is the game's."""
    if context.services.settings.require_app:
        context.require_admission(app_id if app_id and live_app(context.services, app_id) else None)


def _unknown_account() -> Refusal:
    detail = "That app key or player token is not known. It may have been replaced or revoked."
    return Refusal(Code.UNAUTHORIZED, detail)


def _load_account(
    services: Services, credential: str, hashed: bytes, trusts_cache: bool
) -> Account | None:
    owner = credential.split("_")[1]
    if credential.startswith(KEY_PREFIX):
        app = live_app(services, f"app_{owner}")
        if app is None or not hmac.compare_digest(app.key_hash or b"", hashed):
            return None
        return Account(app.id, revocations=app.revocations)
    player = find_player(services, f"player_{owner}")
    if player is None or hashed not in player.token_hashes:
        return None
    if player.app_id:
        app = live_app(services, player.app_id, trusts_cache)
        if app is None or not player.outlives(app.revocations):
            return None
    guests.note_use(services, player)
    return Account(player.app_id, player)
