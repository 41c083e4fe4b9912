"""A worker's subscriptions. They may miss a message: the event log is the truth.

They are sharded, with a connection to each primary. A cluster would send a plain PUBLISH to every
one of its servers, so that adding servers would add no capacity.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import redis
from redis.exceptions import AskError, ClusterDownError

from ludo.store import keys
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database
from ludo.store.redis.server import Command, Server, text_of, write

log = logging.getLogger(__name__)

PING_SECONDS = 2.0
RECONNECT_SECONDS = 0.2
ASK_AGAIN_SECONDS = 3.0  # after a refusal
WARN_AGAIN_SECONDS = 60.0

OnChange = Callable[[str, bytes], None]  # given the id that ends a channel's name, and the message


class Subscriber:
    def __init__(self, database: Database, on_change: OnChange) -> None:
        self._database = database
        self._on_change = on_change
        self._wanted: dict[str, int] = {}  # each channel's shard
        self._subscriptions: dict[Server, _Subscription] = {}
        self._warned_at = float("-inf")

    def add(self, channels: dict[str, int]) -> None:
        """Each with its shard."""
        self._wanted |= channels
        for subscription in list(self._subscriptions.values()):
            subscription.send_for("SSUBSCRIBE", channels)

    def remove(self, channels: dict[str, int]) -> None:
        for channel in channels:
            self._wanted.pop(channel, None)
        for subscription in list(self._subscriptions.values()):
            subscription.send_for("SUNSUBSCRIBE", channels)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            with suppress(Unavailable):
                self._renew(self._shards_by_primary())
            stopping.wait(RECONNECT_SECONDS)
        self._renew({})

    def _shards_by_primary(self) -> dict[Server, set[int]]:
        layout: dict[Server, set[int]] = {}
        for shard in range(keys.SHARDS):
            server = self._database.topology.server_for(keys.shared(shard, ""))
            layout.setdefault(server, set()).add(shard)
        return layout

    def _renew(self, layout: dict[Server, set[int]]) -> None:
        """Replaces those that have broken, or whose server or its shards have changed."""
        for server, subscription in list(self._subscriptions.items()):
            if (
                not subscription.is_open
                or subscription.shards != layout.get(server)
                or subscription.generation != server.generation
            ):
                self._subscriptions.pop(server).close()
        for server in layout.keys() - self._subscriptions.keys():
            subscription = self._subscriptions[server] = _Subscription(
                layout[server], server.generation, self._wanted, self._on_change, self._warn
            )
            threading.Thread(target=subscription.run, args=(server,), daemon=True).start()

    def _warn(self, refusal: redis.ResponseError) -> None:
        if time.monotonic() - self._warned_at > WARN_AGAIN_SECONDS:
            self._warned_at = time.monotonic()
            log.warning(
                "Live updates are late, as Redis refuses to subscribe: %s", text_of(refusal)
            )


class _Subscription:
    """One connection, for the shards of one server. Once closed, it stays so."""

    def __init__(
        self,
        shards: set[int],
        generation: int,
        wanted: dict[str, int],
        on_change: OnChange,
        on_refusal: Callable[[redis.ResponseError], None],
    ) -> None:
        self.shards = shards
        self.generation = generation
        self.is_open = True
        self._wanted = wanted
        self._on_change = on_change
        self._on_refusal = on_refusal
        self._ask_again_at = float("inf")
        self._connection: Any = None
        self._writing = threading.RLock()

    def run(self, server: Server) -> None:
        try:
            self._listen(server.new_connection())
        except Exception as error:  # whatever broke it, the cure is a new connection
            log.debug("A subscription broke: %s", error)
        self.is_open = False

    def close(self) -> None:
        with self._writing:
            self._send([("PING",)])  # the reply wakes the reader, which frees the connection
            self.is_open = False

    def send_for(self, verb: str, channels: dict[str, int]) -> None:
        """Of those that are on its shards. Each has a command, as one may not span slots."""
        self._send([(verb, name) for name, shard in channels.items() if shard in self.shards])

    def _send(self, commands: list[Command]) -> None:
        with self._writing:
            if not (commands and self._connection and self.is_open):
                return
            try:
                write(self._connection, commands)
            except Exception:
                # redis-py would reconnect at the next use, silently subscribed to nothing.
                self.is_open = False

    def _listen(self, connection: Any) -> None:
        try:
            connection.connect()
            with self._writing:
                self._connection = connection
                self.send_for("SSUBSCRIBE", self._wanted.copy())
            heard_at = time.monotonic()
            while self.is_open:
                if time.monotonic() > self._ask_again_at:
                    self._ask_again_at = float("inf")
                    self.send_for("SSUBSCRIBE", self._wanted.copy())
                if connection.can_read(PING_SECONDS):
                    heard_at = time.monotonic()
                    self._read(connection)
                elif time.monotonic() - heard_at > 1.5 * PING_SECONDS:
                    raise TimeoutError("Redis did not answer a ping.")
                else:
                    self._send([("PING",)])
        finally:
            self.is_open = False
            connection.disconnect()

    def _read(self, connection: Any) -> None:
        try:
            self._deliver(*connection.read_response())
        except (AskError, ClusterDownError):
            raise  # the slots are changing hands, which takes only a moment
        except redis.ResponseError as refusal:  # a new connection would be refused as well
            self._ask_again_at = min(self._ask_again_at, time.monotonic() + ASK_AGAIN_SECONDS)
            self._on_refusal(refusal)

    def _deliver(self, kind: object, *details: Any) -> None:
        # Once replaced, it could only bring older messages than its successor does.
        if not self.is_open or kind not in (b"smessage", b"ssubscribe", b"sunsubscribe"):
            return
        channel = details[0].decode()
        topic_id = channel.rpartition(":")[2]
        if kind == b"smessage":
            self._on_change(topic_id, details[1])
        elif kind == b"ssubscribe":  # a change may have come just before the confirmation
            self._on_change(topic_id, b"")
        elif channel in self._wanted:  # dropped because its slot moved
            self._send([("SSUBSCRIBE", channel)])
