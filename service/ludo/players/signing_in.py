"""Signing in: as a new guest, or by an app's external id."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from ludo.apps.storage import live_app
from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal
from ludo.players import external_ids, storage
from ludo.players.model import TOKEN_PREFIX, ExternalId, Player
from ludo.players.storage import PlayerTransaction
from ludo.store import documents, keys
from ludo.store.idempotency import one_body_a_key, shard_for_new
from ludo.store.limits import Limit
from ludo.store.transaction import Result
from ludo.telemetry import logs

TOKENS_KEPT = 10


class _TakenMeanwhile(Exception):
    """The external id came to name another player, or none, while a sign-in was under way."""


def sign_in(
    context: Context,
    name: str | None = None,
    app_id: str | None = None,
    external_id: str | None = None,
) -> tuple[Result[Player], str]:
    """A new guest, or the one player with that external id. Either way, a fresh token."""
    app_id = _app_to_join(context, app_id or None)
    logs.note_caller(app_id, None)  # which a guest names in the body
    if external_id is not None:
        context.require_app()

    def add_token(tx: PlayerTransaction, player: Player) -> Result[Player]:
        tx.charge_once(Limit.CREATING, as_crowd=True)
        tx.writes.needs_room, nonce = True, secrets.token_bytes(16)
        kept = player.token_hashes if player.outlives(context.revocations) else ()
        signed_in = replace(
            player,
            name=name or player.name,  # some clients send an empty name in place of none
            token_hashes=(*kept, keys.digest(_token(context, player, nonce)))[-TOKENS_KEPT:],
            revocations=context.revocations,
            is_placeholder=False,
        )
        return tx.save(signed_in, nonce)

    def add_guest(tx: PlayerTransaction) -> Result[Player]:
        return add_token(tx, Player(guest_id, tx.now, app_id, seen_at=tx.now))

    with one_body_a_key(context):
        if external_id is None:
            guest_id = context.services.chance.new_guest_id(shard_for_new(context))
            result = storage.transact(context, guest_id, add_guest)
        else:
            result = _with_member(context, external_id, add_token)
    return result, _token(context, result.value, result.receipt.nonce)


def _with_member(
    context: Context, external_id: str, save: Callable[[PlayerTransaction, Player], Result[Player]]
) -> Result[Player]:
    """A new one has a random id, so that whoever signs up after a deletion is another player."""
    services, app_id = context.services, context.app_id
    ref = storage.external_id_ref(app_id, external_id)

    def change(tx: PlayerTransaction) -> Result[Player]:
        entry, holder = external_ids.look_up(services, app_id, external_id)
        if holder is None and known is None:
            documents.save(tx.writes, ref, entry, ExternalId(player_id))
            return save(tx, Player(player_id, tx.now, app_id, external_id=external_id))
        if not (entry and holder and holder.id == player_id and (player := tx.found)):
            raise _TakenMeanwhile
        if player.is_placeholder:  # so a guest must not claim the id meanwhile
            documents.expect(tx.writes, ref, entry)
        if player.external_id is None:
            player = external_ids.linked(tx, player, external_id, entry, context.revocations)
        return save(tx, player)

    while True:
        known = external_ids.holder_of(services, app_id, external_id)
        player_id = known.id if known else services.chance.new_player_id(ref.shard)
        with suppress(_TakenMeanwhile):
            return storage.transact(context, player_id, change)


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
        if (app := live_app(context.services, app_id)) is None:
            raise Invalid("#/app_id", "No app has this id. `ludo apps list` shows the ids.")
        if not app.allows_guests:
            raise Refusal(Code.FORBIDDEN, "That app allows no guests. Ask its backend for a token.")
    context.require_admission(app_id)
    return app_id
