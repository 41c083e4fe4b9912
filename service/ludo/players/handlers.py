from functools import partial

from msgspec.structs import replace

from ludo.players import external_ids, storage
from ludo.players.messages import (
    ExternalIdFreed,
    PlaceholderMerged,
    PlaceholderTaken,
    PlayerChanged,
)
from ludo.players.model import Player
from ludo.players.storage import PlayerTransaction
from ludo.store import documents
from ludo.store.commit import Commit
from ludo.store.messages import on
from ludo.store.services import Services


@on(PlaceholderTaken, at_once=True)
def merge_placeholder(services: Services, taken: PlaceholderTaken) -> None:
    def merged(tx: PlayerTransaction, player: Player) -> Player:
        if player.id != taken.placeholder_id:  # so it has been merged already
            return player
        storage.update(services, taken.guest_id, partial(_inherit, player))
        tx.send(PlayerChanged(player.id, tx.now))
        tx.send(PlaceholderMerged(player, taken.guest_id))
        return player.marker(merged_into=taken.guest_id)

    storage.update(services, taken.placeholder_id, merged)


def _inherit(placeholder: Player, tx: PlayerTransaction, guest: Player) -> Player:
    """The placeholder may have been banned or signed out since the guest claimed its id."""
    if placeholder.banned and not guest.banned:
        tx.send(PlayerChanged(guest.id, tx.now))
    return replace(
        guest,
        seat_name=guest.seat_name or placeholder.seat_name or placeholder.name,
        tokens_since=max(guest.tokens_since, placeholder.tokens_since),
        **(guest if guest.banned else placeholder).ban,
    )


@on(ExternalIdFreed, at_once=True)
def forget_external_id(services: Services, freed: ExternalIdFreed) -> None:
    """If the guard fails, a new player has taken it."""
    ref = storage.external_id_ref(freed.app_id, freed.external_id)
    entry, holder = external_ids.look_up(services, freed.app_id, freed.external_id)
    if entry and (holder is None or entry.player_id == freed.player_id):
        documents.delete(commit := Commit(allow_oom=True), ref, entry)
        commit.send(services.database)
