"""A failover can undo a game's end that no replica has yet, and play would then go on.

So a dice secret is shown only once the end is on the replica.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ludo.game.dice import Dice
from ludo.game.game import Game
from ludo.games.model import HostedGame
from ludo.games.storage import reading
from ludo.store import keys
from ludo.store.errors import Unavailable
from ludo.store.replication import require_lasting
from ludo.store.services import Services

WITHHELD = Dice(secret=b"")


def require_safe(services: Services, *games: Game) -> None:
    """The cache remembers the answer, so that a crowd of readers asks once."""
    database, cache = services.database, services.cache
    if ends := {end for end in _ends_of(games) if not cache.get(end, lambda: None)}:
        ids = [game_id for game_id, _ in ends]
        require_lasting(
            database,
            map(keys.shard_of, ids),
            lambda: _ends_of(hosted.game for hosted in reading.read_many(database, ids)) == ends,
        )
        for end in ends:
            cache.get(end, lambda: True)


def fit_to_show(services: Services, games: Sequence[HostedGame]) -> Sequence[HostedGame]:
    """The games, without their secrets if those cannot be shown yet."""
    try:
        require_safe(services, *(hosted.game for hosted in games if hosted.dice is not WITHHELD))
    except Unavailable:
        return [replace(h, dice=WITHHELD) if h.game.is_over else h for h in games]
    return games


def _ends_of(games: Iterable[Game]) -> set[tuple[str, int | None]]:
    return {(game.id, game.finished_at) for game in games if game.is_over}
