"""A failover can undo a game's end that no replica has yet, and play would then go on.

So a dice secret is shown, and a result is acted on, only once the end is on the replica.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from ludo.game.dice import Dice
from ludo.game.game import Game
from ludo.games.model import HostedGame
from ludo.store import documents
from ludo.store.errors import NotReplicated, Unavailable
from ludo.store.receipts import await_replicas
from ludo.store.redis.database import Database

MOST_REMEMBERED = 10_000
WITHHELD = Dice(secret=b"")

End = tuple[str, int | None]  # a game's id, and when it ended


def await_ends(
    database: Database, shards: Iterable[int], are_still_there: Callable[[], bool]
) -> None:
    """For ends that have been read. A failover may since have led to a primary without them."""
    with suppress(NotReplicated):  # which would tell a reader that a write may have taken effect
        await_replicas(database, *shards)
        if are_still_there():
            return
    raise Unavailable("A game's end has not reached a replica yet.")


class Endings:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._safe: set[End] = set()  # so that a crowd of readers asks once

    def require_safe(self, *games: Game) -> None:
        if ends := _ends_of(games) - self._safe:
            refs = [documents.game(game_id) for game_id, _ in ends]

            def are_still_there() -> bool:
                stored = documents.load_many(self._database, refs).values()
                return _ends_of(hosted.game for hosted in stored) == ends

            await_ends(self._database, (ref.shard for ref in refs), are_still_there)
            if len(self._safe) > MOST_REMEMBERED:
                self._safe.clear()
            self._safe |= ends

    def fit_to_show(self, games: Sequence[HostedGame]) -> Sequence[HostedGame]:
        """The games, without their secrets if those cannot be shown yet."""
        try:
            self.require_safe(*(hosted.game for hosted in games if hosted.dice is not WITHHELD))
        except Unavailable:
            return [replace(h, dice=WITHHELD) if h.game.is_over else h for h in games]
        return games


def _ends_of(games: Iterable[Game]) -> set[End]:
    return {(game.id, game.finished_at) for game in games if game.is_over}
