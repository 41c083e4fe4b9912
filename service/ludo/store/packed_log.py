"""The log of a game that is over, as one compressed value in the game's hash.

Any later event, such as `rematch_created`, goes to the list as usual.
"""

import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec import Raw
from msgspec.structs import replace

from ludo.game.events import Event
from ludo.game.game import Game
from ludo.pacing import paced
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.errors import Unreadable


def stage(commit: Commit, game: Game, log: Sequence[Event]) -> None:
    """Without their times, events repeat one another, and so compress well."""
    gaps = [later - earlier for earlier, later in pairwise([0, *(event.at for event in log)])]
    timeless = [Raw(codec.encode(replace(event, at=0))) for event in paced(log)]
    packed = zlib.compress(codec.encode((gaps, timeless)))
    commit.write("HSET", keys.game(game.id), "log", packed, "log_length", len(log))
    commit.write("DEL", keys.events(game.id))


def unpack(packed: bytes, after: int, limit: int) -> list[Event]:
    """So many of the events that follow seq `after`."""
    try:
        gaps, timeless = codec.decode(tuple[list[int], list[Raw]], zlib.decompress(packed))
    except zlib.error as error:
        raise Unreadable(f"A packed log is damaged: {error}") from None
    wanted = slice(after, after + limit)
    timed = list(zip(list(accumulate(gaps))[wanted], timeless[wanted], strict=True))
    return [replace(codec.decode_event(event), at=at) for at, event in paced(timed)]
