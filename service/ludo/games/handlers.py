from collections.abc import Iterator
from itertools import islice

from ludo.context import Context
from ludo.errors import Refusal
from ludo.feed.model import DELETED
from ludo.games.following import follow
from ludo.games.messages import GameEnded
from ludo.games.model import HostedGame
from ludo.games.storage import indexes, reading, writing
from ludo.games.transaction import GameResult, GameTransaction, transact
from ludo.players.messages import PlayerChanged
from ludo.players.model import Player
from ludo.players.storage import find_player
from ludo.store import cache
from ludo.store.messages import on
from ludo.store.services import Services

SHORTEST_PACKED_LOG = 50
PACK_AFTER_MS = 5000  # by when the players have read the end of the log

LAST_RUN_MS = round((cache.SECONDS + 2) * 1000)
GAMES_A_RUN = 25  # so that a run is short, whether a request or a timer makes it
MOST_GAMES = 5000


@on(GameEnded, when=lambda ended: ended.version >= SHORTEST_PACKED_LOG, after_ms=PACK_AFTER_MS)
def pack_log(services: Services, ended: GameEnded) -> None:
    writing.pack(services.database, ended.game_id)


@on(PlayerChanged, at_once=True)
def follow_player(services: Services, changed: PlayerChanged) -> int | None:
    """It runs a last time once no worker's cache can still seat the player as they were."""
    now, player_id = services.database.now(), changed.player_id
    player = find_player(services, player_id)
    is_gone = player is None or player.id != player_id
    changed_games = (
        hosted
        for hosted in _games_of(services, player_id, ever=is_gone)
        if hosted.expires_at > now and follow(hosted, player_id, player, now)[0] != hosted
        if _follow_in(services, hosted.game.id, player_id, player)
    )
    if len(list(islice(changed_games, GAMES_A_RUN))) == GAMES_A_RUN:
        return now
    return None if now >= changed.at + LAST_RUN_MS else changed.at + LAST_RUN_MS


def _games_of(services: Services, player_id: str, ever: bool) -> Iterator[HostedGame]:
    ids = indexes.games_of(services.database, player_id, MOST_GAMES, ever=ever)
    return reading.read_in_batches(services.database, ids)


def _follow_in(services: Services, game_id: str, player_id: str, player: Player | None) -> bool:
    """False if the game has just gone, or is damaged and takes no change."""

    def change(tx: GameTransaction) -> GameResult:
        tx.writes.allow_oom = True
        if player is None and tx.is_damaged:  # so they cannot resign from it
            return tx.delete_game(tx.game(may_be_damaged=True), DELETED)
        hosted = tx.game()
        return tx.stage(hosted, *follow(hosted, player_id, player, tx.now))

    try:
        transact(Context.of_service(services), game_id, change)
    except Refusal:
        return False
    return True
