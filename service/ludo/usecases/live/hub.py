"""Who in this worker is waiting for which game, or for which app's feed."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ludo.pacing import Places
from ludo.store.database import Database
from ludo.store.errors import Unavailable, Unreadable
from ludo.store.games import GameStore
from ludo.store.subscriber import Subscriber
from ludo.telemetry import metrics

RECHECK_SECONDS = 10.0
RECHECK_BATCH = 200
READS_AT_ONCE = 16
TURN_SECONDS = 2.0  # the longest wait for a turn to read


class AtCapacity(Unavailable):
    """This worker holds all the listeners that it may."""


class Room:
    """One game's listeners."""

    __slots__ = ("failed_at", "game_id", "listeners", "messages", "news", "reading")

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.listeners: set[Listener] = set()
        self.messages: dict[int, Any] = {}  # by cursor, so each is encoded once for all
        self.news = b""  # as published, until the first listener takes it
        self.reading = threading.Lock()
        self.failed_at = float("-inf")

    def ring(self, news: bytes = b"") -> None:
        self.messages, self.news = {}, news
        for listener in list(self.listeners):
            listener.bell.set()


class Listener:
    __slots__ = ("_hub", "bell", "caller", "is_open", "revision", "room")

    def __init__(self, hub: "Hub", room: Room, caller: str) -> None:
        self._hub = hub
        self.caller = caller
        self.room = room
        self.bell = threading.Event()
        self.is_open = True
        self.revision: str | None = None  # as it last read the game

    def wait(self, seconds: float) -> bool:
        """True if the game may have changed."""
        rang = self.bell.wait(seconds)
        if rang:
            self.bell.clear()
        return rang

    def hang_up(self) -> None:
        """Ends its wait. Never blocks, so a signal handler or a socket's watcher may call it."""
        self.is_open = False
        self.bell.set()

    def close(self) -> None:
        self._hub.leave(self)


class Hub:
    def __init__(self, database: Database, games: GameStore, capacity: int) -> None:
        self.capacity = capacity
        self.count = 0
        self.held_by: Counter[str] = Counter()
        self.subscriber = Subscriber(database, self._ring)
        self._games = games
        self._rooms: dict[str, Room] = {}
        self._lock = threading.Lock()
        self._turns = Places(READS_AT_ONCE)

    def listen(self, game_id: str, caller: str = "") -> Listener:
        """Call this before the first read, so that no change can fall between the two."""
        with self._lock:
            if self.count >= self.capacity:
                raise AtCapacity(f"This worker holds {self.count} streams and long polls already.")
            if (room := self._rooms.get(game_id)) is None:
                room = self._rooms[game_id] = Room(game_id)
                self.subscriber.add(game_id)
            room.listeners.add(listener := Listener(self, room, caller))
            self._count(caller, 1)
        if not self.capacity:  # shut meanwhile, by a signal handler, which cannot take the lock
            listener.hang_up()
        return listener

    def leave(self, listener: Listener) -> None:
        room = listener.room
        with self._lock:
            if listener not in room.listeners:
                return
            room.listeners.remove(listener)
            self._count(listener.caller, -1)
            if not room.listeners:
                del self._rooms[room.game_id]
                self.subscriber.remove(room.game_id)

    @contextmanager
    def turn_to_read(self) -> Iterator[None]:
        """Listeners come in crowds, after a restart or a new subscription. Play must go on."""
        if not self._turns.take(TURN_SECONDS):
            raise Unavailable("Too many listeners are reading at once.")
        try:
            yield
        finally:
            self._turns.give_back()

    def shut(self) -> None:
        self.capacity = 0
        for room in list(self._rooms.values()):
            for listener in list(room.listeners):
                listener.hang_up()

    def recheck_forever(self, stopping: threading.Event) -> None:
        """Finds what no message told of: a dropped one, an expiry, or a failover's rewind."""
        while not stopping.wait(RECHECK_SECONDS):
            rooms = list(self._rooms.values())
            for start in range(0, len(rooms), RECHECK_BATCH):
                with suppress(Unavailable):
                    self._recheck(rooms[start : start + RECHECK_BATCH])

    def _recheck(self, rooms: list[Room]) -> None:
        try:
            revisions = self._games.revisions([room.game_id for room in rooms])
        except (Unreadable, UnicodeDecodeError):
            revisions = [None] * len(rooms)  # one is damaged, so each must look for itself
        for room, revision in zip(rooms, revisions, strict=True):
            room.messages, room.news = {}, b""
            if any(listener.revision != revision for listener in list(room.listeners)):
                room.ring()

    def _count(self, caller: str, change: int) -> None:
        self.count += change
        self.held_by[caller] += change
        if not self.held_by[caller]:
            del self.held_by[caller]
        metrics.streams.inc(change)

    def _ring(self, game_id: str, news: bytes) -> None:
        if room := self._rooms.get(game_id):
            room.ring(news)
