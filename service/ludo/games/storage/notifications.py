"""What a commit publishes: the game and its new events, so that listeners need not load them.

An emote is published on the same channel, and stored nowhere.
"""

from collections.abc import Sequence

import msgspec

from ludo.engine.color import Color
from ludo.games.model import HostedGame
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.documents import Snapshot
from ludo.store.errors import NewerFormat, Unreadable

MOST_EVENTS = 50  # more are read from the log, which pages them
EMOTE_PREFIX = b"emote "  # no other message begins so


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


def stage_emote(commit: Commit, game_id: str, color: Color, emote: str) -> None:
    commit.declare(keys.game(game_id))  # which takes the commit to the channel's server
    message = msgspec.json.encode({"color": color, "emote": emote})
    commit.publish(keys.channel(game_id), EMOTE_PREFIX + message)


def emote_in(message: bytes) -> bytes | None:
    """As JSON."""
    return message.removeprefix(EMOTE_PREFIX) if message.startswith(EMOTE_PREFIX) else None
