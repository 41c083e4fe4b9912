from msgspec.structs import replace

from ludo.players import storage
from ludo.players.messages import ExternalIdFreed, PlaceholderTaken, PlayerChanged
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
        tx.send(PlayerChanged(player.id, tx.now))
        return replace(player, name=None, external_id=None, merged_into=taken.guest_id)

    storage.update(services, taken.placeholder_id, merged)


@on(ExternalIdFreed, at_once=True)
def forget_external_id(services: Services, freed: ExternalIdFreed) -> None:
    """If the guard fails, a new player has taken it."""
    ref = storage.external_id_ref(freed.app_id, freed.external_id)
    if (entry := documents.get(services.database, ref)) and entry.player_id == freed.player_id:
        documents.delete(commit := Commit(allow_oom=True), ref, entry)
        commit.send(services.database)
