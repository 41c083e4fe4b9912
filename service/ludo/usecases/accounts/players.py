"""Players: guests, and an app's own by external id."""

import secrets
from contextlib import suppress
from dataclasses import replace as copy_with
from typing import NamedTuple

from msgspec.structs import replace

from ludo.game.accounts import Player
from ludo.game.refusals import Code, Invalid, Refusal
from ludo.store import documents, keys, scores
from ludo.usecases.accounts import lookup
from ludo.usecases.accounts.revising import Revised, revise
from ludo.usecases.call import Call, digest
from ludo.usecases.retries import one_body_a_key, until_committed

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
    call: Call, name: str | None = None, app_id: str | None = None, external_id: str | None = None
) -> SignedIn:
    """A new guest, or the one player with that external id. Either way, a fresh token."""
    app_id = _app_to_join(call, app_id)
    if external_id is not None:
        call.require_app()

    def attempt() -> Revised[Player] | None:
        player_id = _new_guest_id(call) if external_id is None else _id_of(call, external_id)

        def edit(player: Player | None, now: int, nonce: bytes) -> Player:
            if external_id is not None and _id_of(call, external_id) != player_id:
                raise _LinkedMeanwhile
            if player is None or player.same_as:
                player = Player(player_id, now, app_id)
            hashes = (*player.token_hashes, digest(_token(call, player, nonce)))
            return replace(
                player,
                name=player.name if name is None else name,
                external_id=external_id,
                token_hashes=hashes[-TOKENS_KEPT:],
            )

        with suppress(_LinkedMeanwhile):
            return revise(call, documents.player(player_id), edit, creates=True)
        return None

    with one_body_a_key(call):
        player, nonce, replayed = until_committed(attempt)
    return SignedIn(_profile(call, player), _token(call, player, nonce), replayed)


def me(call: Call) -> Profile:
    if (player := lookup.current_player(call)) is None:
        raise Refusal(Code.FORBIDDEN if call.account else Code.UNAUTHORIZED, "Send a player token.")
    return _profile(call, player)


def link(call: Call, player_id: str, external_id: str) -> tuple[Profile, bool]:
    """Gives a guest an external id. Also returns whether this was a repeat."""
    app_id = call.require_app()
    alias_id = lookup.id_for(app_id, external_id)

    def claim(_: Player | None, now: int, __: bytes) -> Player:
        if (holder := lookup.holder_of(call, external_id)) and holder.id != player_id:
            raise Invalid("#/external_id", "Another player has this external_id. Sign in as them.")
        return Player(alias_id, now, app_id, same_as=player_id)

    def edit(guest: Player | None, *_: object) -> Player:
        if guest is None or guest.app_id != app_id or guest.same_as:
            raise Refusal(Code.NOT_FOUND, "This app has no such player. Check the id.")
        if guest.external_id == external_id:
            return guest
        if guest.external_id is not None:
            raise Invalid(
                "#/external_id", "This player has another external_id, which is for life."
            )
        # The two are on different shards. The claim comes first, so that no two players share an
        # id; if the rest is lost, a retry or the player's next sign-in completes it.
        revise(copy_with(call, idempotency_key=None), documents.player(alias_id), claim)
        return replace(guest, external_id=external_id)

    if not keys.is_id("player", player_id):
        edit(None)
    player, _, replayed = revise(call, documents.player(player_id), edit)
    call.backend.accounts.clear()
    return _profile(call, player), replayed


def _new_guest_id(call: Call) -> str:
    """On the idempotency key's shard, where a repeat looks for the receipt."""
    shard = keys.shard_for(call.receipt_id or secrets.token_bytes(1))
    return keys.id_from("player", bytes([shard]) + secrets.token_bytes(15))


def _id_of(call: Call, external_id: str) -> str:
    holder = lookup.holder_of(call, external_id)
    return holder.id if holder else lookup.id_for(call.app_id, external_id)


def _token(call: Call, player: Player, nonce: bytes) -> str:
    return call.mint(lookup.TOKEN_PREFIX + player.id.removeprefix("player_"), nonce)


def _app_to_join(call: Call, app_id: str | None) -> str | None:
    call.require_account_or_none()
    if call.player:
        raise Refusal(
            Code.FORBIDDEN, "A player cannot make another. Send an app key or no credential."
        )
    if call.is_app and app_id not in (None, call.app_id):
        raise Refusal(Code.FORBIDDEN, "That app_id is not this key's. Leave it out.")
    if call.is_app:
        return call.app_id
    if app_id is not None:
        if (app := lookup.live_app(call.backend, app_id)) is None:
            raise Invalid("#/app_id", "No app has this id. `ludo apps list` shows the ids.")
        if not app.allows_guests:
            raise Refusal(Code.FORBIDDEN, "That app allows no guests. Ask its backend for a token.")
    call.require_admission(app_id)
    return app_id


def _profile(call: Call, player: Player) -> Profile:
    return Profile(player, *scores.read(call.backend.database, player.app_id, player.identity))
