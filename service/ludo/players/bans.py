"""A ban's terms, and its end."""

from typing import Any

from msgspec.structs import replace

from ludo.errors import Invalid
from ludo.players import storage
from ludo.players.messages import PlayerChanged
from ludo.players.model import NO_BAN, Player
from ludo.players.storage import PlayerTransaction
from ludo.store import documents
from ludo.store.commit import Commit
from ludo.store.services import Services


def revised(player: Player, changes: dict[str, Any], now: int) -> Player:
    """`banned` states the whole ban, so that no earlier end date can cut a later ban short."""
    edited = replace(player, **(NO_BAN | changes if "banned" in changes else changes))
    for term in ("ban_reason", "banned_until"):
        if changes.get(term) and not edited.banned:
            raise Invalid(f"#/{term}", "This is part of a ban. Send it with banned: true.")
    if changes.get("banned_until", now + 1) <= now:
        raise Invalid("#/banned_until", "This time has passed. To lift a ban, send banned: false.")
    return replace(edited, ban_reason=edited.ban_reason or None)


def lift_if_due(services: Services, player_id: str) -> None:
    """For their timer, which each change to a ban sets or removes."""

    def lifted(tx: PlayerTransaction, player: Player) -> Player:
        if not player.banned_until or player.banned_until > tx.now:
            return player
        tx.send(PlayerChanged(player.id, tx.now))
        return replace(player, **NO_BAN)

    if storage.update(services, player_id, lifted) is None:  # Redis has lost them
        documents.expect(commit := Commit(allow_oom=True), storage.ref(player_id), None)
        services.queues.timers.remove(commit, storage.ban_timer(player_id))
        commit.send(services.database)
