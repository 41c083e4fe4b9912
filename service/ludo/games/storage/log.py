"""The log of a game that is over, as one compressed value in the game's hash.

Any later event, such as `rematch_created`, goes to the list as usual.
"""

import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec import Raw
from msgspec.structs import replace

from ludo.game.events import Event, Moved
from ludo.game.game import Game
from ludo.pacing import paced
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.errors import Unreadable


def stage(commit: Commit, game: Game, log: Sequence[Event]) -> None:
    commit.write("HSET", keys.game(game.id), "log", _pack(log), "log_length", len(log))
    commit.write("DEL", keys.events(game.id))


def _pack(log: Sequence[Event]) -> bytes:
    """Without their times and the squares that moves began on, events repeat and compress well."""
    gaps = [later - earlier for earlier, later in pairwise([0, *(event.at for event in log)])]
    columns = (
        [gap >> 8 for gap in gaps],
        bytes(gap & 255 for gap in gaps),  # which are noise, and would spoil the others
        [_origin(event) for event in log],
        [Raw(codec.encode(_shifted(event, 0, -_origin(event)))) for event in paced(log)],
    )
    return codec.encode([zlib.compress(codec.encode(column)) for column in columns])


def unpack(packed: bytes, after: int, limit: int) -> list[Event]:
    """So many of the events that follow seq `after`."""
    try:
        high, low, origins, rest = map(zlib.decompress, codec.decode(list[bytes], packed))
    except (zlib.error, ValueError) as error:
        raise Unreadable(f"A packed log is damaged: {error}") from None
    gaps = zip(codec.decode(list[int], high), codec.decode(bytes, low), strict=True)
    times = list(accumulate(upper << 8 | lower for upper, lower in gaps))
    columns = (codec.decode(list[Raw], rest), times, codec.decode(list[int], origins))
    wanted = list(zip(*(column[after : after + limit] for column in columns), strict=True))
    return [_shifted(codec.decode_event(event), at, by) for event, at, by in paced(wanted)]


def _origin(event: Event) -> int:
    return event.move.origin if isinstance(event, Moved) else 0


def _shifted(event: Event, at: int, squares: int) -> Event:
    if not isinstance(event, Moved):
        return replace(event, at=at)
    move = event.move
    path = tuple(step + squares for step in move.path)
    return replace(event, at=at, move=move._replace(origin=move.origin + squares, path=path))
