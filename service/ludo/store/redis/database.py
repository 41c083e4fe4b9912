"""Commands to Redis. One is sent again only when the server has said that it did not run it."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import redis
from redis.exceptions import AskError, MovedError, NoScriptError, TryAgainError

from ludo.store.errors import NotReplicated, Unavailable
from ludo.store.redis.server import Argument as Argument
from ludo.store.redis.server import Command as Command
from ludo.store.redis.server import Server as Server
from ludo.store.redis.server import failure_of, most_reliable_first
from ludo.store.redis.topology import topology_of
from ludo.store.redis.url import parse
from ludo.store.scripts import Script

REFRESH_SECONDS = 0.5
MOST_REDIRECTS = 8
TRY_AGAIN_SECONDS = 0.02  # while a slot's keys are on their way to another server


def milliseconds(seconds: bytes, microseconds: bytes) -> int:
    """From a reply to TIME."""
    return int(seconds) * 1000 + int(microseconds) // 1000


class Database:
    def __init__(self, url: str, timeout: float, replicas: int = 0) -> None:
        """`replicas` must have a durable write before it counts as made."""
        self.topology = topology_of(parse(url, timeout))
        self.replicas = replicas
        # Every command with a key passes here, so whoever replaces it can count or refuse them.
        self.send: Callable[[Server, Sequence[Command]], list[Any]] = Server.send
        self._wait: Command = ("WAIT", replicas, max(int(timeout * 500), 1))

    def call(self, *command: Argument) -> Any:
        """The command's key comes first. With no key it must only read: any primary may answer."""
        if len(command) > 1:
            return self._route(str(command[1]), [command])[0]
        *others, last = most_reliable_first(self.topology.primaries())
        for server in others:
            with suppress(Unavailable):
                return server.ask(*command)
        return last.ask(*command)

    def call_many(self, commands: Sequence[Command], *, where_possible: bool = False) -> list[Any]:
        """In one round trip a server. With `where_possible`, one that is down answers None."""
        by_server: defaultdict[Server, list[int]] = defaultdict(list)
        for index, command in enumerate(commands):
            by_server[self.topology.server_for(str(command[1]))].append(index)
        replies: list[Any] = [None] * len(commands)
        excused = [Unavailable] if where_possible and len(by_server) > 1 else []
        for server, indexes in by_server.items():
            with suppress(*excused):
                answers = self._send_to(server, [commands[i] for i in indexes])
                for index, reply in zip(indexes, answers, strict=True):
                    if not isinstance(reply, redis.ResponseError):
                        replies[index] = reply
                        continue
                    with suppress(*excused):  # one slot's trouble must not hide the server's others
                        replies[index] = self.call(*commands[index])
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
            reply, *copies = self._route(keys[0], [("EVALSHA", script.sha, *rest), *wait])
        except NoScriptError:
            reply, *copies = self._route(keys[0], [("EVAL", script.source, *rest), *wait])
        if copies and (not isinstance(copies[0], int) or copies[0] < self.replicas):
            raise NotReplicated(f"A write did not reach {self.replicas} replica(s) in time.")
        return reply

    def scan(self, pattern: str) -> Iterator[list[str]]:
        """Every key that matches, a batch at a time. It looks at them all, so no request may."""
        for server in self.topology.primaries():
            cursor = None
            while cursor != b"0":
                cursor, found = server.ask("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                yield [key.decode() for key in found]

    def now(self) -> int:
        return milliseconds(*self.call("TIME"))

    def follow_failovers(self, stopping: threading.Event) -> None:
        """In the background, so that no request waits while servers are being looked for."""
        while not stopping.is_set():
            with suppress(Unavailable):
                self.topology.refresh()
            stopping.wait(REFRESH_SECONDS)

    def close(self) -> None:
        self.topology.close()

    def _route(self, key: str, commands: list[Command]) -> list[Any]:
        """Follows a cluster's redirections. The first command decides where they all go."""
        server = self.topology.server_for(key)
        asking: list[Command] = []
        for _ in range(MOST_REDIRECTS):
            replies = self._send_to(server, asking + commands)[len(asking) :]
            if not isinstance(first := replies[0], redis.ResponseError):
                return replies
            self.topology.suspect = server
            if isinstance(first, AskError):
                if not self.topology.url.kind:  # the URL named one member of a cluster
                    self.topology.close()
                    self.topology = topology_of(self.topology.url._replace(kind="cluster"))
                server = self.topology.server_at((first.host or server.address[0], first.port))
                asking = [] if isinstance(first, MovedError) else [("ASKING",)]
            elif isinstance(first, TryAgainError):
                time.sleep(TRY_AGAIN_SECONDS)
            else:
                raise failure_of(commands[0], first)
        raise Unavailable("A slot is moving between servers.")

    def _send_to(self, server: Server, commands: Sequence[Command]) -> list[Any]:
        try:
            return self.send(server, commands)
        except Unavailable:
            self.topology.suspect = server
            raise
