"""Commands to Redis. One is sent again only when the server has said that it did not run it."""

import sys
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import redis
from redis.exceptions import AskError, MovedError, NoScriptError, TryAgainError

from ludo.store.connection.node import Argument as Argument
from ludo.store.connection.node import Command as Command
from ludo.store.connection.node import Node
from ludo.store.connection.pending import Pending
from ludo.store.connection.topology import SentinelTopology, Topology
from ludo.store.connection.url import parse
from ludo.store.errors import NotReplicated, Unavailable, Unreadable
from ludo.store.keys import SHARDS, shared
from ludo.store.scripts import Script

REFRESH_SECONDS = 0.5
MOST_REDIRECTS = 8
TRY_AGAIN_SECONDS = 0.02  # while a slot's keys are on their way to another server
_A_KEY_OF_EACH_SHARD = [shared(shard, "") for shard in range(SHARDS)]


def milliseconds(seconds: bytes, microseconds: bytes) -> int:
    """From a reply to TIME."""
    return int(seconds) * 1000 + int(microseconds) // 1000


class Database:
    def __init__(
        self, url: str, timeout: float, replicas: int = 0, most_pending: int = sys.maxsize
    ) -> None:
        """`replicas` must have a durable write before it counts as made."""
        target = parse(url, timeout)
        self._topology = (SentinelTopology if target.kind == "sentinel" else Topology)(
            target, timeout
        )
        self.replicas = replicas
        self.pending = Pending(self._topology, most_pending)
        self._wait: Command = ("WAIT", replicas, max(int(timeout * 500), 1))

    def call(self, *command: Argument) -> Any:
        """The command's key comes first. With no key it must only read: any primary may answer."""
        if len(command) > 1:
            return self._send(str(command[1]), [command])[0]
        *others, last = self._topology.best_primaries()
        for node in others:
            with suppress(Unavailable):
                return _ask(node, command)
        return _ask(last, command)

    def call_many(self, commands: Sequence[Command], *, where_possible: bool = False) -> list[Any]:
        """In one round trip a server. With `where_possible`, one that is down answers None."""
        by_node: defaultdict[Node, list[int]] = defaultdict(list)
        for index, command in enumerate(commands):
            by_node[self._topology.node_for(str(command[1]))].append(index)
        replies: list[Any] = [None] * len(commands)
        for node, indexes in by_node.items():
            try:
                answers = self.pending.exchange(node, [commands[i] for i in indexes])
                for index, reply in zip(indexes, answers, strict=True):
                    refused = isinstance(reply, redis.ResponseError)
                    replies[index] = self.call(*commands[index]) if refused else reply
            except Unavailable:
                if not where_possible or len(by_node) == 1:
                    raise
        return replies

    def run(
        self,
        script: Script,
        keys: Sequence[str],
        arguments: Sequence[Argument] = (),
        *,
        durable: bool = False,
    ) -> Any:
        # WAIT only speaks for the connection that wrote.
        wait = [self._wait] if durable and self.replicas else []
        rest = (len(keys), *keys, *arguments)
        try:
            reply, *copies = self._send(keys[0], [("EVALSHA", script.sha, *rest), *wait])
        except NoScriptError:
            reply, *copies = self._send(keys[0], [("EVAL", script.source, *rest), *wait])
        if copies and (not isinstance(copies[0], int) or copies[0] < self.replicas):
            raise NotReplicated(f"A write did not reach {self.replicas} replica(s) in time.")
        return reply

    def ask_each_primary(self, *command: Argument) -> list[Any]:
        return [_ask(node, command) for node in self._topology.primaries()]

    def now(self) -> int:
        return milliseconds(*self.call("TIME"))

    def shards_by_primary(self) -> dict[Node, set[int]]:
        layout = defaultdict(set)
        for shard, key in enumerate(_A_KEY_OF_EACH_SHARD):
            layout[self._topology.node_for(key)].add(shard)
        return dict(layout)

    def follow_failovers(self, stopping: threading.Event) -> None:
        """Apart from requests, which then never wait for a server that is asked the way."""
        while not stopping.wait(REFRESH_SECONDS):
            with suppress(Unavailable):
                self._topology.refresh()

    def close(self) -> None:
        self._topology.close()

    def _send(self, key: str, commands: list[Command]) -> list[Any]:
        """The first command decides where they all go."""
        node = self._topology.node_for(key)
        asking: list[Command] = []
        for _ in range(MOST_REDIRECTS):
            replies = self.pending.exchange(node, asking + commands)[len(asking) :]
            first = replies[0]
            if isinstance(first, AskError):
                node = self._topology.node_at((first.host or node.address[0], first.port))
                if isinstance(first, MovedError):
                    self._topology.moved(first.slot_id, node)
                asking = [] if isinstance(first, MovedError) else [("ASKING",)]
            elif isinstance(first, TryAgainError):
                time.sleep(TRY_AGAIN_SECONDS)
            else:
                _checked(commands[0], first)
                return replies
        raise Unavailable("A slot is moving between servers.")


def _ask(node: Node, command: Command) -> Any:
    return _checked(command, node.exchange([command])[0])


def _checked(command: Command, reply: Any) -> Any:
    if not isinstance(reply, redis.ResponseError):
        return reply
    if isinstance(reply, NoScriptError):
        raise reply
    if "WRONGTYPE" in str(reply):
        raise Unreadable("A key holds a value of the wrong type.")
    raise Unavailable(f"Redis refused {command[0]!s}: {reply}")
