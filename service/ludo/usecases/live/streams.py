"""A game's stream: its events as they happen, each message with the game."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from ludo.game.events import Event
from ludo.game.hosted import HostedGame
from ludo.game.refusals import Refusal
from ludo.store import news
from ludo.store.errors import NewerFormat, Unavailable, Unreadable
from ludo.usecases import ledger
from ludo.usecases.backend import Backend
from ludo.usecases.live.hub import Listener, Room
from ludo.views.results import action_json

EVENTS_A_MESSAGE = 500
HEARTBEAT_SECONDS = 7.0  # OkHttp gives up a silent read after ten
RETRY_SECONDS = 0.5


class Mark(NamedTuple):
    """Where a listener stands after a message."""

    cursor: int
    state: int  # a hash of the game, since after a failover one version can name two
    has_more: bool
    revision: str
    closes_at: float  # on this machine's monotonic clock


class Message(NamedTuple):
    mark: Mark
    has_events: bool
    data: bytes


def read(backend: Backend, room: Room, cursor: int | None) -> Message:
    """What follows the cursor. None is from now; one that is ahead of the game is set back."""
    limit = 0 if cursor is None else EVENTS_A_MESSAGE
    with backend.hub.turn_to_read():
        loaded = ledger.load(backend, room.game_id, after=cursor or 0, limit=limit)
    hosted = ledger.existing(loaded)
    after = hosted.game.version if cursor is None else min(cursor, hosted.game.version)
    return _message(backend, hosted, loaded.now, loaded.events, after)


def _message(
    backend: Backend, hosted: HostedGame, now: int, events: Sequence[Event], after: int
) -> Message:
    game = hosted.game
    closes_at = float("inf")
    if game.is_over:
        idle_seconds = (now - hosted.updated_at) / 1000
        closes_at = time.monotonic() + backend.settings.stream_linger_seconds - idle_seconds
    until = after + len(events)
    state = hash((msgspec.msgpack.encode(game), hosted.last_event_at))
    mark = Mark(until, state, until < game.version, hosted.revision, closes_at)
    return Message(mark, bool(events), msgspec.json.encode(action_json(hosted, now, events, after)))


def follow(backend: Backend, listener: Listener, mark: Mark) -> Iterator[Message | None]:
    """The messages after `mark`, with None whenever a heartbeat is due."""
    behind, beat_at = mark.has_more, time.monotonic() + HEARTBEAT_SECONDS
    while listener.is_open and (behind or time.monotonic() < mark.closes_at):
        listener.revision = mark.revision
        if time.monotonic() >= beat_at:
            yield None
            beat_at = time.monotonic() + HEARTBEAT_SECONDS
        if not behind:
            behind = listener.wait(max(0, min(beat_at, mark.closes_at) - time.monotonic()))
            continue
        try:
            # A backlog is not shared: another listener's copy could hold an older game.
            read_on = read if mark.has_more else _read_for_all
            message = read_on(backend, listener.room, mark.cursor)
        except (Refusal, Unreadable, NewerFormat):
            return  # on reconnecting, the client learns why, or finds a worker that can read it
        except Unavailable:
            listener.wait(RETRY_SECONDS)
            continue
        if message.has_events or message.mark.state != mark.state:
            yield message
            beat_at = time.monotonic() + HEARTBEAT_SECONDS
        mark, behind = message.mark, message.mark.has_more
        del message  # an idle stream holds no text


def _read_for_all(backend: Backend, room: Room, cursor: int) -> Message:
    with room.reading:
        messages = room.messages  # a ring during the read replaces it, so nothing stale is kept
        if (message := messages.get(cursor)) is None:
            message = _from_the_news(backend, room, cursor) or _from_the_log(backend, room, cursor)
            if len(room.listeners) > 1:
                messages[cursor] = message
        return message


def _from_the_news(backend: Backend, room: Room, cursor: int) -> Message | None:
    """Only if it begins at the cursor, so that it is just what the log would give."""
    published, room.news = room.news, b""
    if published and (latest := news.unpack(published)) and latest.after == cursor:
        return _message(backend, latest.hosted, latest.hosted.updated_at, latest.events, cursor)
    return None


def _from_the_log(backend: Backend, room: Room, cursor: int) -> Message:
    # While Redis is down, a room's listeners must not each wait out the timeout in turn.
    if time.monotonic() - room.failed_at < RETRY_SECONDS:
        raise Unavailable("Redis failed a moment ago.")
    try:
        return read(backend, room, cursor)
    except Unavailable as error:
        if not isinstance(error, NewerFormat):
            room.failed_at = time.monotonic()
        raise
