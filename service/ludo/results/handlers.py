from ludo.games.messages import GameEnded
from ludo.players import storage as players
from ludo.players.messages import PlaceholderMerged, PlayerChanged
from ludo.results import recording, voiding
from ludo.results.messages import LedgerVoided
from ludo.results.storage import ladders, ledgers, results
from ludo.results.storage.ladders import Ladder
from ludo.store import documents
from ludo.store.messages import on
from ludo.store.services import Services


@on(GameEnded, when=lambda ended: any(seat.totals for seat in ended.seats), at_once=True)
def record_results(services: Services, ended: GameEnded) -> None:
    recording.record(services, ended)


@on(LedgerVoided, at_once=True)
def take_back_results(services: Services, voided: LedgerVoided) -> None:
    voiding.take_back(services, voided.game_id)


@on(PlayerChanged, at_once=True)
def follow_player(services: Services, changed: PlayerChanged) -> None:
    database, player_id = services.database, changed.player_id
    stored = documents.get(database, players.ref(player_id))
    for ladder in [Ladder(database, stored.app_id, n) for n in stored.ladders] if stored else ():
        ladders.update_standing(services, ladder, player_id)
    if stored is None or stored.deleted_at:
        ledgers.release(services, results.read(database, player_id))
        database.call("DEL", results.key_of(player_id))


@on(PlaceholderMerged, at_once=True)
def hand_over_results(services: Services, merged: PlaceholderMerged) -> None:
    recording.hand_over(services, merged.placeholder, merged.guest_id)
