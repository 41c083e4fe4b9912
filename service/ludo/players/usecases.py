"""What a player, or their app, can do with an account: read, edit, ban, sign out and delete."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from ludo.apps import policy
from ludo.apps import usecases as apps
from ludo.apps.model import Right
from ludo.context import Context
from ludo.errors import Code, Refusal, banned, no_such_player
from ludo.games.storage import indexes
from ludo.players import guests, lookup
from ludo.players.model import Change, Identity, Player
from ludo.players.signing_in import revise
from ludo.store import documents, limits
from ludo.store.limits import Limit
from ludo.store.queues import Job
from ludo.store.receipts import Receipt
from ludo.store.services import Services
from ludo.store.transaction import Result, Transaction
from ludo.usecases.accounts import follow_ups

BAN_COST = 20  # in costly units, since it goes through all the player's games in play
GAMES_LOOKED_AT = 200  # of a guest who is about to expire


def get(context: Context, player_id: str) -> Player:
    return _own(context, lookup.find_player(context.services, _id_meant(context, player_id)))


def with_external_id(context: Context, external_id: str) -> list[Player]:
    if context.player:
        return [player for player in [get(context, "me")] if player.external_id == external_id]
    context.require_app()
    return [player] if (player := lookup.holder_of(context, external_id)) else []


def edit(context: Context, player_id: str, **changes: Any) -> Result[Player]:
    def change(tx: Transaction[Player]) -> Result[Player]:
        player = _own(context, tx.found)
        edited = replace(player, **changes)
        if "banned" in changes:
            context.require_app()
        if (edited.name, edited.profile) != (player.name, player.profile):
            policy.require(context, Right.RENAME)
        tx.charge_once(Limit.COSTLY)
        if edited.banned != player.banned:
            limits.charge(context, Limit.COSTLY, BAN_COST)
            apps.start_checking_seats(context.services, player.app_id)
            follow_ups.stage(tx, Change.BAN if edited.banned else Change.UNBAN, edited)
        else:
            tx.writes.needs_room = True
        return tx.save(edited)

    result = revise(context, _id_meant(context, player_id), change)
    if "banned" in changes:
        context.services.accounts.clear()
    context.services.accounts.forget(("profile", result.value.id))
    return result


def sign_out(context: Context, player_id: str) -> Result[Player]:
    def change(tx: Transaction[Player]) -> Result[Player]:
        player = _own(context, tx.found)
        apps.start_checking_seats(context.services, player.app_id)
        tx.writes.allow_oom = True
        _forget_tokens(tx, player)
        return tx.save(replace(player, token_hashes=(), tokens_since=tx.now + 1))

    return revise(context, _id_meant(context, player_id), change)


def delete(context: Context, player_id: str) -> None:
    def change(tx: Transaction[Player]) -> Result[Player]:
        return _deleted(tx, _own(context, tx.found))

    revise(context, _id_meant(context, player_id), change)


def expire_guest(services: Services, job: Job) -> None:
    """Play by a seat's token counts as use too."""
    timers = services.games.timers

    def change(tx: Transaction[Player]) -> Result[Player]:
        guest = tx.found
        if not (guest and guests.is_guest(guest) and services.settings.guest_ttl_seconds):
            timers.cancel(tx.writes, job.name)
            return Result(guest or Player(job.name, 0), tx.now, Receipt(b""))
        ids = indexes.games_of(
            services.database, guest.app_id, guest.identity, GAMES_LOOKED_AT, ever=True
        )
        played = (hosted.last_event_at for hosted in services.games.read_many(ids)[1])
        guest = replace(guest, seen_at=max([guest.seen_at or tx.now, *played]))
        if guests.expires_at(services, guest.seen_at) <= tx.now:
            return _deleted(tx, guest)
        guests.stage_timer(services, tx.writes, guest, tx.now)
        return tx.save(guest)

    revise(Context.of_service(services), job.name, change)


def _deleted(tx: Transaction[Player], player: Player) -> Result[Player]:
    tx.writes.allow_oom = True
    documents.delete(tx.writes, documents.player(player.id), player)
    tx.context.services.games.timers.cancel(tx.writes, player.id)
    _forget_tokens(tx, player)
    follow_ups.stage(tx, Change.DELETION, player)
    return Result(player, tx.now, Receipt(b""))


def _forget_tokens(tx: Transaction[Player], player: Player) -> None:
    """At once in this worker. The others' caches lapse by themselves."""
    forget = tx.context.services.accounts.forget
    names = (player.identity, Identity(player.id, None), Identity(None, player.external_id))
    cached = (*player.token_hashes, *((player.app_id, name) for name in names))
    tx.writes.on_success += [partial(forget, key) for key in cached]


def _id_meant(context: Context, player_id: str) -> str:
    if context.player and player_id in ("me", context.player.id):
        return context.player.id
    if context.player:
        raise Refusal(Code.FORBIDDEN, "A player's token reaches only that player. Use `me`.")
    if player_id == "me":
        code = Code.FORBIDDEN if context.account else Code.UNAUTHORIZED
        raise Refusal(code, "Send a player token, or name the player by their id.")
    context.require_app()
    return player_id


def _own(context: Context, player: Player | None) -> Player:
    if player is None or player.app_id != context.app_id or player.same_as:
        raise no_such_player()
    if context.player and player.banned:  # since their token was checked
        raise banned()
    return player
