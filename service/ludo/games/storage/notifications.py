"""What a commit publishes: the game and its new events, so that listeners need not load them.

An emote is published on the same channel, and stored nowhere.
"""

from collections.abc import Sequence

import msgspec

from ludo.engine.color import Color
from ludo.games.model import HostedGame
from ludo.games.storage import log
from ludo.games.storage.reading import Snapshot, ref
from ludo.store import codec
from ludo.store.commit import Commit
from ludo.store.errors import NewerFormat, OlderFormat, Unreadable
from ludo.store.listeners import ASIDE, channel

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
        events = log.decode_events(entries, hosted.game)
        return Snapshot(hosted, hosted.updated_at, events, hosted.game.version - len(events))
    except (Unreadable, NewerFormat, OlderFormat):
        return None


def stage_emote(commit: Commit, game_id: str, color: Color, emote: str) -> None:
    commit.declare((where := ref(game_id)).key)  # which takes the commit to the channel's server
    message = msgspec.json.encode({"color": color, "emote": emote})
    commit.publish(channel(where.shard, game_id), ASIDE + message)
