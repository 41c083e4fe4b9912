from contextlib import suppress

from msgspec.structs import replace

from ludo.context import Context
from ludo.errors import Refusal
from ludo.game.commands import Leave
from ludo.games import searches
from ludo.games.messages import SeatTaken
from ludo.games.transaction import GameResult, GameTransaction, transact
from ludo.players import storage as players
from ludo.players.messages import PlaceholderTaken
from ludo.players.model import LatestSearch, Player
from ludo.store import documents
from ludo.store.messages import on
from ludo.store.services import Services


@on(SeatTaken, when=lambda taken: taken.queue, at_once=True)
def keep_one_search(services: Services, taken: SeatTaken) -> None:
    """A player has one search in their app's queues, whose pools are on many shards."""
    _keep_newer(services, taken.player_id, LatestSearch(taken.at, taken.game_id))


@on(PlaceholderTaken, at_once=True)
def inherit_search(services: Services, taken: PlaceholderTaken) -> None:
    placeholder = documents.get(services.database, players.ref(taken.placeholder_id))
    if placeholder and placeholder.search:
        _keep_newer(services, taken.guest_id, placeholder.search, placeholder.id)


def _keep_newer(services: Services, player_id: str, this: LatestSearch, *former_ids: str) -> None:
    """The older is left before the player forgets it. So of any that race, the newest stays."""

    def note(_: object, player: Player) -> Player:
        older, newer = sorted((this, player.search or this))
        if older.game_id != newer.game_id:
            for seated_id in (*former_ids, player.id):  # the table may have either, by now
                _leave(services, seated_id, older)
        return replace(player, search=newer)

    players.update(services, player_id, note)


def _leave(services: Services, player_id: str, old: LatestSearch) -> None:
    def change(tx: GameTransaction) -> GameResult:
        for color in (hosted := tx.game()).colors_of(player_id):
            search = searches.search_of(hosted, color)
            if search and search.seated_at[color] <= old.at:  # or they have come back since
                return tx.apply(hosted, Leave(color))
        return tx.stage(hosted, hosted)

    with suppress(Refusal):  # the table has gone
        transact(Context.of_service(services), old.game_id, change)
