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

from hiredis import pack_command

from ludo.store import keys
from ludo.store.connection.node import Command, Node
from ludo.store.database import Database
from ludo.store.errors import Unavailable

log = logging.getLogger(__name__)

PING_SECONDS = 2.0
RECONNECT_SECONDS = 0.2

OnChange = Callable[[str, bytes], None]  # given a game's or an app's id, and the message


class Subscriber:
    def __init__(self, database: Database, on_change: OnChange) -> None:
        self._database = database
        self._on_change = on_change
        self._wanted: dict[str, int] = {}  # each channel's shard
        self._lines: dict[Node, _Line] = {}

    def add(self, subject_id: str) -> None:
        channels = keys.channels(subject_id)
        self._wanted |= channels
        for line in list(self._lines.values()):
            line.tell("SSUBSCRIBE", channels)

    def remove(self, subject_id: str) -> None:
        channels = keys.channels(subject_id)
        for channel in channels:
            self._wanted.pop(channel, None)
        for line in list(self._lines.values()):
            line.tell("SUNSUBSCRIBE", channels)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            with suppress(Unavailable):
                self._keep_lines(self._database.shards_by_primary())
            stopping.wait(RECONNECT_SECONDS)
        self._keep_lines({})

    def _keep_lines(self, layout: dict[Node, set[int]]) -> None:
        """Replaces those that have broken, or whose server's shards have changed."""
        for node, line in list(self._lines.items()):
            if not line.is_open or line.shards != layout.get(node):
                self._lines.pop(node).is_open = False
        for node in layout.keys() - self._lines.keys():
            line = self._lines[node] = _Line(layout[node], self._wanted, self._on_change)
            threading.Thread(target=line.run, args=(node,), daemon=True).start()


class _Line:
    """One connection, for the shards of one server. Once closed, it stays so."""

    def __init__(self, shards: set[int], wanted: dict[str, int], on_change: OnChange) -> None:
        self.shards = shards
        self.is_open = True
        self._wanted = wanted
        self._on_change = on_change
        self._connection: Any = None
        self._writing = threading.RLock()

    def run(self, node: Node) -> None:
        try:
            self._listen(node.connect())
        except Exception as error:  # whatever broke it, the cure is a new connection
            log.debug("A subscription broke: %s", error)
        self.is_open = False

    def tell(self, verb: str, channels: dict[str, int]) -> None:
        """Of those that are on its shards. Each has a command, as one may not span slots."""
        self._send([(verb, name) for name, shard in channels.items() if shard in self.shards])

    def _send(self, commands: list[Command]) -> None:
        with self._writing:
            if not (commands and self._connection and self.is_open):
                return
            try:
                self._connection.send_packed_command([b"".join(map(pack_command, commands))])  # type: ignore[arg-type]
            except Exception:
                # redis-py would reconnect at the next use, silently subscribed to nothing.
                self.is_open = False

    def _listen(self, connection: Any) -> None:
        try:
            with self._writing:
                self._connection = connection
                self.tell("SSUBSCRIBE", self._wanted.copy())
            heard_at = time.monotonic()
            while self.is_open:
                if connection.can_read(PING_SECONDS):
                    heard_at = time.monotonic()
                    self._deliver(*connection.read_response())
                elif time.monotonic() - heard_at > 1.5 * PING_SECONDS:
                    raise TimeoutError("Redis did not answer a ping.")
                else:
                    self._send([("PING",)])
        finally:
            self.is_open = False
            connection.disconnect()

    def _deliver(self, kind: object, *details: Any) -> None:
        # A line that has been replaced could only bring older news than its successor.
        if not self.is_open or kind not in (b"smessage", b"ssubscribe", b"sunsubscribe"):
            return
        channel = details[0].decode()
        subject_id = channel.rpartition(":")[2]
        if kind == b"smessage":
            self._on_change(subject_id, details[1])
        elif kind == b"ssubscribe":  # a change may have come just before the confirmation
            self._on_change(subject_id, b"")
        elif channel in self._wanted:  # dropped because its slot moved
            self._send([("SSUBSCRIBE", channel)])
