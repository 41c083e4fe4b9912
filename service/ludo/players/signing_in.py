"""How a player comes to be: as a guest, by an app's external id, or as a guest who is linked."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from ludo.accounts.credentials import TOKEN_PREFIX, digest
from ludo.context import Context
from ludo.errors import Code, Invalid, Refusal, no_such_player
from ludo.players import guests, lookup
from ludo.players.model import Change, Player
from ludo.results.model import Score
from ludo.store import documents, keys, scores
from ludo.store.idempotency import one_body_a_key, shard_for_new
from ludo.store.limits import Limit
from ludo.store.transaction import Result, Transaction, transact
from ludo.usecases.accounts import follow_ups

TOKENS_KEPT = 10

Step = Callable[[Transaction[Player]], Result[Player]]


class Scored(NamedTuple):
    player: Player
    score: Score


class SignedIn(NamedTuple):
    scored: Scored
    token: str
    replayed: bool


class _TakenMeanwhile(Exception):
    """The external id came to name another player, or none, while a sign-in was under way."""


def sign_in(
    context: Context,
    name: str | None = None,
    app_id: str | None = None,
    external_id: str | None = None,
) -> SignedIn:
    """A new guest, or the one player with that external id. Either way, a fresh token."""
    app_id = _app_to_join(context, app_id or None)
    if external_id is not None:
        context.require_app()

    def add_token(tx: Transaction[Player], player: Player) -> Result[Player]:
        tx.charge_once(Limit.CREATING, as_crowd=True)
        tx.writes.needs_room, nonce = True, secrets.token_bytes(16)
        revocations = _revocations(context)
        kept = player.token_hashes if player.outlives(revocations) else ()
        hashes = (*kept, digest(_token(context, player, nonce)))[-TOKENS_KEPT:]
        # Some clients cannot leave a field out, and send an empty name in place of none.
        signed_in = replace(
            player, name=name or player.name, token_hashes=hashes, revocations=revocations
        )
        return tx.save(signed_in, nonce)

    def add_guest(tx: Transaction[Player]) -> Result[Player]:
        guest = Player(guest_id, tx.now, app_id, seen_at=tx.now)
        guests.stage_timer(context.services, tx.writes, guest, tx.now)
        return add_token(tx, guest)

    with one_body_a_key(context):
        if external_id is None:
            guest_id = _new_id(shard_for_new(context))
            result = revise(context, guest_id, add_guest)
        else:
            result = _with_member(context, external_id, add_token)
    token = _token(context, result.value, result.receipt.nonce)
    return SignedIn(with_score(context, result.value), token, result.replayed)


def member(context: Context, external_id: str, name: str | None) -> Player:
    """The player with that external id, who is created if need be."""

    def save(tx: Transaction[Player], player: Player) -> Result[Player]:
        tx.writes.allow_oom = True
        return tx.save(player if tx.found else replace(player, name=name))

    return lookup.holder_of(context, external_id) or _with_member(context, external_id, save).value


def link(context: Context, player_id: str, external_id: str) -> tuple[Scored, bool]:
    """Gives a guest an external id. Also returns whether this was a repeat."""
    app_id = context.require_app()
    alias_id = lookup.id_for(app_id, external_id)

    def claim(tx: Transaction[Player]) -> Result[Player]:
        if (holder := lookup.holder_of(context, external_id)) and holder.id != player_id:
            raise Invalid("#/external_id", "Another player has this external_id. Sign in as them.")
        return tx.save(Player(alias_id, tx.now, app_id, same_as=player_id))

    def change(tx: Transaction[Player]) -> Result[Player]:
        if (guest := tx.found) is None or guest.app_id != app_id or guest.same_as:
            raise no_such_player()
        if guest.external_id == external_id:
            return tx.save(guest)
        if guest.external_id is not None:
            raise Invalid(
                "#/external_id", "This player has another external_id, which is for life."
            )
        # The two are on different shards. The claim comes first, so that no two players share an
        # id; if the rest is lost, a retry or the player's next sign-in completes it.
        revise(Context.of_service(context.services), alias_id, claim)
        return tx.save(_linked(tx, guest, external_id))

    result = revise(context, player_id, change)
    context.services.accounts.clear()
    return with_score(context, result.value), result.replayed


def revise(context: Context, player_id: str, change: Step) -> Result[Player]:
    """A transaction on one player, whose id may be a caller's text."""
    if not keys.is_id("player", player_id):
        raise no_such_player()
    return transact(context, documents.player(player_id), change)


def with_score(context: Context, player: Player) -> Scored:
    return Scored(player, scores.read(context.services.database, player.app_id, player.identity))


def _with_member(
    context: Context,
    external_id: str,
    save: Callable[[Transaction[Player], Player], Result[Player]],
) -> Result[Player]:
    """A new one has a random id, so that whoever signs up after a deletion is another player."""
    alias_id = lookup.id_for(context.app_id, external_id)

    def change(tx: Transaction[Player]) -> Result[Player]:
        alias = lookup.player_or_alias(context.services, alias_id)
        holder = lookup.holder_of(context, external_id)
        if (holder and holder.id) != (tx.found and tx.found.id) or is_new == bool(holder):
            raise _TakenMeanwhile
        if tx.found:
            return save(
                tx, tx.found if tx.found.external_id else _linked(tx, tx.found, external_id)
            )
        pointer = Player(alias_id, tx.now, context.app_id, same_as=player_id)
        documents.save(tx.writes, documents.player(alias_id), alias, pointer)
        return save(tx, Player(player_id, tx.now, context.app_id, external_id=external_id))

    while True:
        known = lookup.holder_of(context, external_id)
        is_new, player_id = not known, known.id if known else _new_id(keys.shard_of(alias_id))
        with suppress(_TakenMeanwhile):
            return revise(context, player_id, change)


def _linked(tx: Transaction[Player], guest: Player, external_id: str) -> Player:
    linked = replace(guest, external_id=external_id, revocations=_revocations(tx.context))
    follow_ups.stage(tx, Change.LINK, linked)
    return linked


def _revocations(context: Context) -> int:
    return context.account.revocations if context.account else 0


def _new_id(shard: int) -> str:
    return keys.id_from("player", bytes([shard]) + secrets.token_bytes(15))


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
