"""Who in this worker is waiting for what to change."""

import threading
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludo.store import keys
from ludo.store.errors import Unavailable, Unreadable
from ludo.store.redis.database import Database
from ludo.store.redis.subscriber import Subscriber
from ludo.telemetry import metrics

RECHECK_SECONDS = 10.0
RECHECK_BATCH = 200
READS_AT_ONCE = 16
ASIDE = b"emote "  # begins a message that is passed on to listeners, and tells of no change
ASIDES_HELD = 16  # for a slow reader, which misses the older ones
TURN_SECONDS = 2.0  # the longest wait for a turn to read


class AtCapacity(Unavailable):
    """This worker holds all the listeners that it may."""


def channel(shard: int, source_id: str) -> str:
    return keys.shared(shard, f"changed:{source_id}")


class Source(NamedTuple):
    """What can be listened to."""

    id: str
    shards: Sequence[int]  # on which its changes are published
    document_key: str | None = None  # whose revision shows a change that no message told of

    @property
    def channels(self) -> dict[str, int]:
        return {channel(shard, self.id): shard for shard in self.shards}


@dataclass(slots=True)
class Topic:
    """The listeners of one source."""

    source: Source
    listeners: set["Listener"] = field(default_factory=set)
    messages: dict[int, Any] = field(default_factory=dict)  # by cursor, each encoded once for all
    notification: bytes = b""  # as published, until the first listener takes it
    reading: threading.Lock = field(default_factory=threading.Lock)
    failed_at: float = float("-inf")

    def notify(self, notification: bytes = b"") -> None:
        self.messages, self.notification = {}, notification
        for listener in list(self.listeners):
            listener.changed.set()

    def pass_on(self, aside: bytes) -> None:
        for listener in list(self.listeners):
            if listener.asides is not None:
                listener.asides.append(aside)
                listener.changed.set()


@dataclass(slots=True, eq=False)
class Listener:
    registry: "ListenerRegistry"
    topic: Topic
    caller: str
    changed: threading.Event = field(default_factory=threading.Event)
    is_open: bool = True
    revision: str | None = None  # as it last read the document
    asides: deque[bytes] | None = None  # not sent yet, if it has asked for them

    def ask_for_asides(self) -> None:
        self.asides = deque(maxlen=ASIDES_HELD)

    def wait(self, seconds: float) -> bool:
        """True if the source may have changed."""
        woken = self.changed.wait(seconds)
        if woken:
            self.changed.clear()
        return woken

    def hang_up(self) -> None:
        """Ends its wait. Never blocks, so a signal handler or a socket's watcher may call it."""
        self.is_open = False
        self.changed.set()

    def close(self) -> None:
        self.registry.leave(self)


class ListenerRegistry:
    def __init__(self, database: Database, capacity: int) -> None:
        self.capacity = capacity
        self.count = 0
        self.held_by: Counter[str] = Counter()
        self.subscriber = Subscriber(database, self._notify)
        self._database = database
        self._topics: dict[str, Topic] = {}
        self._lock = threading.Lock()
        self._turns = threading.Semaphore(READS_AT_ONCE)

    def listen(self, source: Source, caller: str = "") -> Listener:
        """Call this before the first read, so that no change can fall between the two."""
        with self._lock:
            if self.count >= self.capacity:
                raise AtCapacity(f"This worker holds {self.count} streams and long polls already.")
            if (topic := self._topics.get(source.id)) is None:
                topic = self._topics[source.id] = Topic(source)
                self.subscriber.add(source.channels)
            topic.listeners.add(listener := Listener(self, topic, caller))
            self._count(caller, 1)
        if not self.capacity:  # shut meanwhile, by a signal handler, which cannot take the lock
            listener.hang_up()
        return listener

    def leave(self, listener: Listener) -> None:
        topic = listener.topic
        with self._lock:
            if listener not in topic.listeners:
                return
            topic.listeners.remove(listener)
            self._count(listener.caller, -1)
            if not topic.listeners:
                del self._topics[topic.source.id]
                self.subscriber.remove(topic.source.channels)

    @contextmanager
    def turn_to_read(self) -> Iterator[None]:
        """Listeners come in crowds, after a restart or a new subscription. Play must go on."""
        if not self._turns.acquire(timeout=TURN_SECONDS):
            raise Unavailable("Too many listeners are reading at once.")
        try:
            yield
        finally:
            self._turns.release()

    def wake_all(self) -> None:
        for topic in list(self._topics.values()):
            topic.notify()

    def shut(self) -> None:
        self.capacity = 0
        for topic in list(self._topics.values()):
            for listener in list(topic.listeners):
                listener.hang_up()

    def recheck_forever(self, stopping: threading.Event) -> None:
        """Finds what no message told of: a dropped one, an expiry, or a failover's rewind."""
        while not stopping.wait(RECHECK_SECONDS):
            topics = [topic for topic in list(self._topics.values()) if topic.source.document_key]
            for start in range(0, len(topics), RECHECK_BATCH):
                with suppress(Unavailable):
                    self._recheck(topics[start : start + RECHECK_BATCH])

    def _recheck(self, topics: list[Topic]) -> None:
        try:
            reads = [("HGET", str(topic.source.document_key), "revision") for topic in topics]
            revisions = [found and found.decode() for found in self._database.call_many(reads)]
        except (Unreadable, UnicodeDecodeError):
            revisions = [None] * len(topics)  # one is damaged, so each must look for itself
        for topic, revision in zip(topics, revisions, strict=True):
            topic.messages, topic.notification = {}, b""
            if any(listener.revision != revision for listener in list(topic.listeners)):
                topic.notify()

    def _count(self, caller: str, change: int) -> None:
        self.count += change
        self.held_by[caller] += change
        if not self.held_by[caller]:
            del self.held_by[caller]
        metrics.streams.inc(change)

    def _notify(self, topic_id: str, notification: bytes) -> None:
        if (topic := self._topics.get(topic_id)) is None:
            return
        if notification.startswith(ASIDE):
            topic.pass_on(notification.removeprefix(ASIDE))
        else:
            topic.notify(notification)
