"""Players: guests, and an app's own by external id."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from ludo.accounts.credentials import TOKEN_PREFIX, digest
from ludo.accounts.players import Player
from ludo.errors import Code, Invalid, Refusal
from ludo.store import documents, keys, scores
from ludo.usecases.accounts import lookup
from ludo.usecases.context import Context
from ludo.usecases.idempotency import one_body_a_key, shard_for_new
from ludo.usecases.limits import Limit
from ludo.usecases.transaction import Result, Transaction, transact

TOKENS_KEPT = 10


class Profile(NamedTuple):
    player: Player
    played: int
    won: int


class SignedIn(NamedTuple):
    profile: Profile
    token: str
    replayed: bool


class _LinkedMeanwhile(Exception):
    """The external id came to name another player while a sign-in was under way."""


def sign_in(
    context: Context,
    name: str | None = None,
    app_id: str | None = None,
    external_id: str | None = None,
) -> SignedIn:
    """A new guest, or the one player with that external id. Either way, a fresh token."""
    app_id = _app_to_join(context, app_id)
    if external_id is not None:
        context.require_app()

    def change(tx: Transaction[Player]) -> Result[Player]:
        tx.charge_once(Limit.CREATING, as_crowd=True)
        tx.writes.needs_room = True
        if external_id is not None and _id_of(context, external_id) != player_id:
            raise _LinkedMeanwhile
        player, nonce = tx.found, secrets.token_bytes(16)
        if player is None or player.same_as:
            player = Player(player_id, tx.now, app_id)
        hashes = (*player.token_hashes, digest(_token(context, player, nonce)))
        player = replace(
            player,
            name=player.name if name is None else name,
            external_id=external_id,
            token_hashes=hashes[-TOKENS_KEPT:],
        )
        return tx.save(player, nonce)

    result = None
    with one_body_a_key(context):
        while result is None:
            player_id = (
                _new_guest_id(context) if external_id is None else _id_of(context, external_id)
            )
            with suppress(_LinkedMeanwhile):
                result = revise(context, player_id, change)
    token = _token(context, result.value, result.receipt.nonce)
    return SignedIn(_profile(context, result.value), token, result.replayed)


def me(context: Context) -> Profile:
    if (player := lookup.current_player(context)) is None:
        raise Refusal(
            Code.FORBIDDEN if context.account else Code.UNAUTHORIZED, "Send a player token."
        )
    return _profile(context, player)


def link(context: Context, player_id: str, external_id: str) -> tuple[Profile, bool]:
    """Gives a guest an external id. Also returns whether this was a repeat."""
    app_id = context.require_app()
    alias_id = lookup.id_for(app_id, external_id)

    def claim(tx: Transaction[Player]) -> Result[Player]:
        if (holder := lookup.holder_of(context, external_id)) and holder.id != player_id:
            raise Invalid("#/external_id", "Another player has this external_id. Sign in as them.")
        return tx.save(Player(alias_id, tx.now, app_id, same_as=player_id))

    def change(tx: Transaction[Player]) -> Result[Player]:
        if (guest := tx.found) is None or guest.app_id != app_id or guest.same_as:
            raise _no_such_player()
        if guest.external_id == external_id:
            return tx.save(guest)
        if guest.external_id is not None:
            raise Invalid(
                "#/external_id", "This player has another external_id, which is for life."
            )
        # The two are on different shards. The claim comes first, so that no two players share an
        # id; if the rest is lost, a retry or the player's next sign-in completes it.
        revise(Context.of_service(context.services), alias_id, claim)
        return tx.save(replace(guest, external_id=external_id))

    result = revise(context, player_id, change)
    context.services.accounts.clear()
    return _profile(context, result.value), result.replayed


def revise(
    context: Context, player_id: str, change: Callable[[Transaction[Player]], Result[Player]]
) -> Result[Player]:
    """A transaction on one player, whose id may be a caller's text."""
    if not keys.is_id("player", player_id):
        raise _no_such_player()
    return transact(context, documents.player(player_id), change)


def _no_such_player() -> Refusal:
    return Refusal(Code.NOT_FOUND, "This app has no such player. Check the id.")


def _new_guest_id(context: Context) -> str:
    return keys.id_from("player", bytes([shard_for_new(context)]) + secrets.token_bytes(15))


def _id_of(context: Context, external_id: str) -> str:
    holder = lookup.holder_of(context, external_id)
    return holder.id if holder else lookup.id_for(context.app_id, external_id)


def _token(context: Context, player: Player, nonce: bytes) -> str:
    return context.mint(TOKEN_PREFIX + player.id.removeprefix("player_"), nonce)


def _app_to_join(context: Context, app_id: str | None) -> str | None:
    context.require_account_or_none()
    if context.player:
        raise Refusal(
            Code.FORBIDDEN, "A player cannot make another. Send an app key or no credential."
        )
    if context.is_app and app_id not in (None, context.app_id):
        raise Refusal(Code.FORBIDDEN, "That app_id is not this key's. Leave it out.")
    if context.is_app:
        return context.app_id
    if app_id is not None:
        if (app := lookup.live_app(context.services, app_id)) is None:
            raise Invalid("#/app_id", "No app has this id. `ludo apps list` shows the ids.")
        if not app.allows_guests:
            raise Refusal(Code.FORBIDDEN, "That app allows no guests. Ask its backend for a token.")
    context.require_admission(app_id)
    return app_id


def _profile(context: Context, player: Player) -> Profile:
    return Profile(player, *scores.read(context.services.database, player.app_id, player.identity))
