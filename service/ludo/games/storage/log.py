"""A game's events in Redis: a list, which is packed into one compressed value once it is over.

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
from ludo.store import codec
from ludo.store.documents import LogPart
from ludo.store.errors import Unreadable


def encode_event(event: Event, game: Game) -> bytes:
    """Its time is counted from the game's creation, which saves a fifth of the log."""
    return codec.encode(replace(event, at=event.at - game.created_at))


def decode_events(entries: Sequence[bytes], game: Game) -> list[Event]:
    events = map(_decode_event, paced(entries))
    return [replace(event, at=event.at + game.created_at) for event in events]


def events_in(part: LogPart, game: Game, after: int, limit: int) -> list[Event]:
    packed = _unpack(part.packed, after, limit) if part.packed else []
    return packed + decode_events(part.entries, game)


def pack(log: Sequence[Event]) -> bytes:
    """Without their times and the squares that moves began on, events repeat and compress well."""
    gaps = [later - earlier for earlier, later in pairwise([0, *(event.at for event in log)])]
    columns = (
        [gap >> 8 for gap in gaps],
        bytes(gap & 255 for gap in gaps),  # which are noise, and would spoil the others
        [_origin(event) for event in log],
        [Raw(codec.encode(_shifted(event, 0, -_origin(event)))) for event in paced(log)],
    )
    return codec.encode([zlib.compress(codec.encode(column)) for column in columns])


def _unpack(packed: bytes, after: int, limit: int) -> list[Event]:
    """So many of the events that follow seq `after`."""
    try:
        high, low, origins, rest = map(zlib.decompress, codec.decode(list[bytes], packed))
    except (zlib.error, ValueError) as error:
        raise Unreadable(f"A packed log is damaged: {error}") from None
    gaps = zip(codec.decode(list[int], high), codec.decode(bytes, low), strict=True)
    times = list(accumulate(upper << 8 | lower for upper, lower in gaps))
    columns = (codec.decode(list[Raw], rest), times, codec.decode(list[int], origins))
    wanted = list(zip(*(column[after : after + limit] for column in columns), strict=True))
    return [_shifted(_decode_event(event), at, by) for event, at, by in paced(wanted)]


def _origin(event: Event) -> int:
    return event.move.origin if isinstance(event, Moved) else 0


def _shifted(event: Event, at: int, squares: int) -> Event:
    if not isinstance(event, Moved):
        return replace(event, at=at)
    move = event.move
    path = tuple(step + squares for step in move.path)
    return replace(event, at=at, move=move._replace(origin=move.origin + squares, path=path))


def _decode_event(entry: bytes | Raw) -> Event:
    return codec.decode(Event, entry)  # type: ignore[arg-type]
