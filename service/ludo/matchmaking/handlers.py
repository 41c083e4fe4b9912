from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Refusal
from ludo.game.commands import Leave
from ludo.game.game import Status
from ludo.games import searches
from ludo.games.messages import SeatTaken
from ludo.games.model import HostedGame
from ludo.games.storage import indexes, reading
from ludo.games.transaction import GameResult, GameTransaction, transact
from ludo.players import storage as players
from ludo.players.blocks import is_blocked
from ludo.players.messages import PlaceholderMerged, PlayerBlocked
from ludo.players.model import LatestSearch, Player
from ludo.store.messages import on
from ludo.store.services import Services

MOST_WAITING_GAMES = 100  # of a player's, newest first, that a block looks through


@on(SeatTaken, when=lambda taken: taken.queue, at_once=True)
def keep_one_search(services: Services, taken: SeatTaken) -> None:
    _keep_newer(services, taken.player_id, LatestSearch(taken.at, taken.game_id))


@on(PlaceholderMerged, when=lambda merged: merged.placeholder.search, at_once=True)
def hand_over_search(services: Services, merged: PlaceholderMerged) -> None:
    player_id, search = merged.placeholder.id, merged.placeholder.search
    if search and _is_playing(services, {player_id, merged.guest_id}, search.game_id):
        _keep_newer(services, player_id, search)


@on(PlayerBlocked, at_once=True)
def leave_blocked_player(services: Services, blocked: PlayerBlocked) -> None:
    """If the two are waiting at one table, which could otherwise start with both."""

    def seats_to_leave(hosted: HostedGame) -> tuple[Color, ...]:
        is_waiting = hosted.game.status is Status.WAITING and hosted.game.options.pool_id
        is_shared = is_waiting and hosted.colors_of(blocked.blocked_id)
        return hosted.colors_of(blocked.player_id) if is_shared else ()

    def change(tx: GameTransaction) -> GameResult:
        colors = seats_to_leave(hosted := tx.game())
        return tx.apply(hosted, Leave(colors[0])) if colors else tx.stage(hosted, hosted)

    if not is_blocked(services.database, blocked.player_id, [blocked.blocked_id]):  # any more
        return
    game_ids = indexes.waiting_games_of(services.database, blocked.player_id, MOST_WAITING_GAMES)
    for hosted in filter(seats_to_leave, reading.read_many(services.database, game_ids)):
        with suppress(Refusal):  # the table has gone
            transact(Context.of_service(services), hosted.game.id, change)


def _keep_newer(services: Services, player_id: str, search: LatestSearch) -> None:
    """A player has one search in their app's queues, whose pools are on many shards.

    The older is left before the player forgets it. So of any that race, the newest stays.
    """

    def note(_: object, player: Player) -> Player:
        ids = {player_id, player.id}  # two, if it has been merged
        older, newer = sorted((search, player.search or search))
        if newer != search and not _is_playing(services, ids, newer.game_id):
            newer = search  # which may only seem older, as each shard has its own clock
        elif older.game_id != newer.game_id:
            _leave(services, ids, older)
        return replace(player, search=newer)

    players.update(services, player_id, note)


def _is_playing(services: Services, player_ids: set[str], game_id: str) -> bool:
    return any(
        not hosted.game.is_over and color not in hosted.game.match.resigned
        for hosted in reading.read_many(services.database, [game_id])
        for color in chain.from_iterable(map(hosted.colors_of, player_ids))
    )


def _leave(services: Services, player_ids: set[str], old: LatestSearch) -> None:
    def change(tx: GameTransaction) -> GameResult:
        hosted = tx.game()
        for color in chain.from_iterable(map(hosted.colors_of, player_ids)):
            search = searches.search_of(hosted, color)
            if search and search.seated_at[color] <= old.at:  # or they have come back since
                return tx.apply(hosted, Leave(color))
        return tx.stage(hosted, hosted)

    with suppress(Refusal):  # the table has gone
        transact(Context.of_service(services), old.game_id, change)
