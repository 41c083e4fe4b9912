"""A worker's one subscription to Redis. It only says which game to look at: it may miss a message,
and the event log is the truth."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from ludo.store import keys
from ludo.store.database import Database

log = logging.getLogger(__name__)

PING_SECONDS = 2.0
RECONNECT_SECONDS = 0.2


class Subscriber:
    def __init__(self, database: Database, on_change: Callable[[str], None]) -> None:
        self._database = database
        self._on_change = on_change
        self._channels: set[str] = set()
        self._connection: Any = None
        self._writing = threading.RLock()

    def add(self, game_id: str) -> None:
        with self._writing:
            self._channels.add(channel := keys.channel(game_id))
            self._send("SUBSCRIBE", channel)

    def remove(self, game_id: str) -> None:
        with self._writing:
            self._channels.discard(channel := keys.channel(game_id))
            self._send("UNSUBSCRIBE", channel)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                self._listen(stopping)
            except Exception as error:  # whatever broke it, the cure is a new connection
                log.debug("The subscription broke: %s", error)
                stopping.wait(RECONNECT_SECONDS)

    def _listen(self, stopping: threading.Event) -> None:
        connection = self._database.spare_connection()
        try:
            with self._writing:
                self._connection = connection
                if self._channels:
                    self._send("SUBSCRIBE", *self._channels)
            heard_at = time.monotonic()
            while self._connection is connection and not stopping.is_set():
                if connection.can_read(PING_SECONDS):
                    heard_at = time.monotonic()
                    self._deliver(connection.read_response())
                elif time.monotonic() - heard_at > 1.5 * PING_SECONDS:
                    raise TimeoutError("Redis did not answer a ping.")
                else:
                    self._send("PING")
        finally:
            self._connection = None
            connection.disconnect()

    def _deliver(self, reply: Any) -> None:
        # A confirmation counts as a change, since one may have come just before it.
        if reply[0] in (b"message", b"subscribe"):
            self._on_change(reply[1].decode().rpartition(":")[2])

    def _send(self, *command: str) -> None:
        with self._writing:
            if (connection := self._connection) is None:
                return
            try:
                connection.send_command(*command)
            except Exception:
                # redis-py would reconnect at the next use, silently subscribed to nothing.
                self._connection = None
