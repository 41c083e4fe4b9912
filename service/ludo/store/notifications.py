"""What a commit publishes: the game and its new events, so that listeners need not load them."""

from collections.abc import Sequence

from ludo.game.hosted import HostedGame
from ludo.store import codec
from ludo.store.documents import Snapshot
from ludo.store.errors import NewerFormat, Unreadable

MOST_EVENTS = 50  # more are read from the log, which pages them


def pack(state: bytes, entries: Sequence[bytes]) -> bytes:
    """From the values as they are stored. An empty message only says to look."""
    if not 0 < len(entries) <= MOST_EVENTS:
        return b""
    return codec.encode((b"%d" % codec.FORMAT, state, entries))


def unpack(message: bytes) -> Snapshot | None:
    try:
        stored_format, state, entries = codec.decode(tuple[bytes, bytes, list[bytes]], message)
        hosted = codec.decode_state(HostedGame, stored_format, state)
        events = codec.decode_events(entries, hosted.game)
        return Snapshot(hosted, hosted.updated_at, events, hosted.game.version - len(events))
    except (Unreadable, NewerFormat):
        return None
