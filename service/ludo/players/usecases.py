"""What a player, or their app, can do with an account: read, edit, ban, sign out and delete."""

from typing import Any

from msgspec.structs import replace

from ludo.apps import policy
from ludo.apps.model import Right
from ludo.apps.usecases import start_checking_seats
from ludo.context import Context
from ludo.errors import Code, Refusal, banned, no_such_player
from ludo.players import bans, storage
from ludo.players.messages import ExternalIdFreed, PlayerChanged
from ludo.players.model import NO_BAN, Player
from ludo.players.storage import PlayerTransaction, find_player
from ludo.store import limits
from ludo.store.limits import Limit
from ludo.store.transaction import Result

BAN_COST = 20  # in costly units, since it goes through all the player's games in play


def get(context: Context, player_id: str) -> Player:
    return _own(context, find_player(context.services, _id_meant(context, player_id)))


def edit(context: Context, player_id: str, **changes: Any) -> Result[Player]:
    def change(tx: PlayerTransaction) -> Result[Player]:
        player = _own(context, tx.found)
        if changes.keys() & NO_BAN.keys():
            context.require_app()
        edited = bans.revised(player, changes, tx.now)
        if (edited.name, edited.profile) != (player.name, player.profile):
            policy.require(context, Right.RENAME)
        tx.charge_once(Limit.COSTLY)
        if edited.banned != player.banned:
            limits.charge(context, Limit.COSTLY, BAN_COST)
            start_checking_seats(context.services, player.app_id)
            tx.send(PlayerChanged(player.id, tx.now))
        else:
            tx.writes.needs_room = True
        return tx.save(player if edited == player else replace(edited, is_placeholder=False))

    return storage.transact(context, _id_meant(context, player_id), change)


def sign_out(context: Context, player_id: str) -> Result[Player]:
    def change(tx: PlayerTransaction) -> Result[Player]:
        player = _own(context, tx.found)
        start_checking_seats(context.services, player.app_id)
        tx.writes.allow_oom = True
        # No guest may take a placeholder's place now, or its seats' tokens would work again.
        ended = replace(player, token_hashes=(), tokens_since=tx.now + 1, is_placeholder=False)
        return tx.save(ended)

    return storage.transact(context, _id_meant(context, player_id), change)


def delete(context: Context, player_id: str) -> None:
    def change(tx: PlayerTransaction) -> Result[Player]:
        return tx.save(deleted(tx, _own(context, tx.found)))

    storage.transact(context, _id_meant(context, player_id), change)


def deleted(tx: PlayerTransaction, player: Player) -> Player:
    """The marker that takes their place."""
    tx.writes.allow_oom = True
    if player.external_id is not None:
        tx.send(ExternalIdFreed(player.app_id, player.external_id, player.id))
    tx.send(PlayerChanged(player.id, tx.now))
    return player.marker(deleted_at=tx.now)


def _id_meant(context: Context, player_id: str) -> str:
    if context.player and player_id in ("me", context.player.id):
        return context.player.id
    if context.player:
        raise Refusal(Code.FORBIDDEN, "A player's token reaches only that player. Use `me`.")
    if player_id == "me":
        code = Code.FORBIDDEN if context.has_account else Code.UNAUTHORIZED
        raise Refusal(code, "Send a player token, or name the player by their id.")
    context.require_app()
    return player.id if (player := find_player(context.services, player_id)) else player_id


def _own(context: Context, player: Player | None) -> Player:
    if player is None or player.is_marker or player.app_id != context.app_id:
        raise no_such_player()
    if context.player and player.banned:  # since their token was checked
        raise banned()
    return player
