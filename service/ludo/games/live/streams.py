"""A game's stream: its events as they happen, each message with the game."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from ludo.errors import Refusal
from ludo.games.profiles import public_profiles
from ludo.games.storage import endings, notifications, reading
from ludo.games.storage.reading import Snapshot
from ludo.games.views import action_json
from ludo.store.errors import NewerFormat, Unavailable, Unreadable
from ludo.store.listeners import Listener
from ludo.store.services import Services

EVENTS_A_MESSAGE = 500
HEARTBEAT_SECONDS = 7.0  # OkHttp gives up a silent read after ten
RETRY_SECONDS = 0.5


class StreamPosition(NamedTuple):
    """Where a listener stands after a message."""

    cursor: int
    state: int  # a hash of the game, since after a failover one version can name two
    has_more: bool
    revision: str
    closes_at: float  # on this machine's monotonic clock


class Message(NamedTuple):
    position: StreamPosition
    has_events: bool
    data: bytes


class Emote(NamedTuple):
    data: bytes


class GameStreams:
    __slots__ = ("_services",)  # a worker has one for each of thousands of streams

    def __init__(self, services: Services) -> None:
        self._services = services

    def read(self, listener: Listener, cursor: int | None) -> Message:
        """What follows the cursor. None is from now; one that is ahead of the game is set back."""
        limit = 0 if cursor is None else EVENTS_A_MESSAGE
        with listener.registry.turn_to_read():
            page = reading.read(
                self._services.database, listener.topic.source.id, cursor or 0, limit
            )
        version = page.hosted.game.version
        return self._message(
            page._replace(after=version if cursor is None else min(cursor, version))
        )

    def follow(self, listener: Listener, at: StreamPosition) -> Iterator[Message | Emote | None]:
        """The messages after a position, with None whenever a heartbeat is due."""
        behind, beat_at = at.has_more, time.monotonic() + HEARTBEAT_SECONDS
        while listener.is_open and (behind or time.monotonic() < at.closes_at):
            listener.revision = at.revision
            if time.monotonic() >= beat_at:
                yield None
                beat_at = time.monotonic() + HEARTBEAT_SECONDS
            while listener.asides:
                yield Emote(listener.asides.popleft())
            if not behind:
                behind = listener.wait(max(0, min(beat_at, at.closes_at) - time.monotonic()))
                continue
            try:
                # A backlog is not shared: another listener's copy could hold an older game.
                message = (self.read if at.has_more else self._read_for_all)(listener, at.cursor)
            except (Refusal, Unreadable, NewerFormat):
                return  # on reconnecting, the client learns why, or finds a worker that can read it
            except Unavailable:
                listener.wait(RETRY_SECONDS)
                continue
            if message.has_events or message.position.state != at.state:
                yield message
                beat_at = time.monotonic() + HEARTBEAT_SECONDS
            at, behind = message.position, message.position.has_more
            del message  # an idle stream holds no text

    def _read_for_all(self, listener: Listener, cursor: int) -> Message:
        """Listeners of one game at one cursor share a read and its encoding."""
        topic = listener.topic
        with topic.reading:
            messages = topic.messages  # a change during the read replaces it, so none goes stale
            if (message := messages.get(cursor)) is None:
                message = self._as_published(listener, cursor) or self._from_log(listener, cursor)
                if len(topic.listeners) > 1:
                    messages[cursor] = message
            return message

    def _as_published(self, listener: Listener, cursor: int) -> Message | None:
        """Only if it begins at the cursor, so that it is just what the log would give."""
        published, listener.topic.notification = listener.topic.notification, b""
        if published and (change := notifications.unpack(published)) and change.after == cursor:
            return self._message(change)
        return None

    def _from_log(self, listener: Listener, cursor: int) -> Message:
        # While Redis is down, a game's listeners must not each wait out the timeout in turn.
        if time.monotonic() - listener.topic.failed_at < RETRY_SECONDS:
            raise Unavailable("Redis failed a moment ago.")
        try:
            return self.read(listener, cursor)
        except Unavailable as error:
            if not isinstance(error, NewerFormat):
                listener.topic.failed_at = time.monotonic()
            raise

    def _message(self, page: Snapshot) -> Message:
        hosted, now, events, after = page
        game = hosted.game
        closes_at = float("inf")
        if game.is_over:
            endings.require_safe(self._services, game)  # no later message would bring the secret
            idle_seconds = (now - hosted.updated_at) / 1000
            closes_at = (
                time.monotonic() + self._services.settings.stream_linger_seconds - idle_seconds
            )
        until = after + len(events)
        state = hash((msgspec.msgpack.encode(game), hosted.roster, hosted.last_event_at))
        position = StreamPosition(until, state, until < game.version, hosted.revision, closes_at)
        content = action_json(*page, profiles=public_profiles(self._services, hosted))
        return Message(position, bool(events), msgspec.json.encode(content))
