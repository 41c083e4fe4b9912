"""Commands to Redis. One is sent again only when the server has said that it did not run it."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import redis
from redis.exceptions import AskError, MovedError, NoScriptError, TryAgainError

from ludo.store.errors import NotReplicated, OlderFormat, Unavailable, Unreadable
from ludo.store.redis.replicas import ReplicaWatch
from ludo.store.redis.server import Argument as Argument
from ludo.store.redis.server import Command as Command
from ludo.store.redis.server import Server as Server
from ludo.store.redis.server import facts_in, failure_of, most_reliable_first
from ludo.store.redis.topology import topology_of
from ludo.store.redis.url import parse
from ludo.store.scripts import Script

REFRESH_SECONDS = 0.5
MOST_REDIRECTS = 8
TRY_AGAIN_SECONDS = 0.02  # while a slot's keys are on their way to another server

ScriptRun = tuple[Sequence[str], Sequence[Argument]]  # keys, and arguments


def milliseconds(seconds: bytes, microseconds: bytes) -> int:
    """From a reply to TIME."""
    return int(seconds) * 1000 + int(microseconds) // 1000


class Database:
    def __init__(self, url: str, timeout: float, replicas: int | None = 0) -> None:
        """`replicas` must have a durable write before it counts as made.

        None means one, on each primary that has any.
        """
        self.topology = topology_of(parse(url, timeout))
        self._replicas = replicas
        self._watches: dict[Server, ReplicaWatch] = {}
        # Every command with a key passes here, so whoever replaces it can count or refuse them.
        self.send: Callable[[Server, Sequence[Command]], list[Any]] = Server.send
        # A service replaces this, to convert what an old one has written since the migration.
        self.migrate_key: Callable[[str], None] = _refuse_older_format
        self._wait_ms = max(int(timeout * 500), 1)

    def call(self, *command: Argument) -> Any:
        """The command's key comes first. With no key it must only read: any primary may answer."""
        if len(command) > 1:
            return self._route(str(command[1]), command)
        *others, last = most_reliable_first(self.topology.primaries())
        for server in others:
            with suppress(Unavailable):
                return server.ask(*command)
        return last.ask(*command)

    def call_many(self, commands: Sequence[Command], *, where_possible: bool = False) -> list[Any]:
        """In one round trip a server. With `where_possible`, a command that fails answers None."""
        first_keys = [str(command[1]) for command in commands]
        return self._pipeline(
            first_keys, commands, lambda n: self.call(*commands[n]), where_possible
        )

    def run_many(
        self, script: Script, runs: Sequence[ScriptRun], *, where_possible: bool = False
    ) -> list[Any]:
        """As `call_many`. It waits for no replica."""
        commands = [("EVALSHA", script.sha, len(keys), *keys, *rest) for keys, rest in runs]
        first_keys = [keys[0] for keys, _ in runs]
        return self._pipeline(
            first_keys, commands, lambda n: self.run(script, *runs[n]), where_possible
        )

    def run(
        self,
        script: Script,
        keys: Sequence[str],
        arguments: Sequence[Argument] = (),
        *,
        durable: bool = False,
    ) -> Any:
        rest = (len(keys), *keys, *arguments)
        try:
            return self._route(keys[0], ("EVALSHA", script.sha, *rest), durable)
        except NoScriptError:
            return self._route(keys[0], ("EVAL", script.source, *rest), durable)

    def replicas_to_await(self, server: Server) -> int:
        """It asks Redis only about a server that it has not seen since it last connected."""
        if self._replicas is not None:
            return self._replicas
        return int(self._watch(server).has_replica())

    def info(self, key: str, section: str) -> dict[str, str]:
        """Of the server that holds the key. It is empty where INFO is denied."""
        return facts_in(*self._send_to(self.topology.server_for(key), [("INFO", section)]))

    def scan(self, pattern: str) -> Iterator[list[str]]:
        """Every key that matches, a batch at a time. It looks at them all, so no request may."""
        for server in self.topology.primaries():
            cursor = None
            while cursor != b"0":
                cursor, found = server.ask("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                yield [key.decode() for key in found]

    def now(self) -> int:
        return milliseconds(*self.call("TIME"))

    def rough_now(self) -> int:
        """By this machine's clock, which saves a round trip."""
        return round(time.time() * 1000)

    def follow_failovers(self, stopping: threading.Event) -> None:
        """In the background, so that no request waits while servers are being looked for."""
        while not stopping.is_set():
            with suppress(Unavailable):
                self.topology.refresh()
            stopping.wait(REFRESH_SECONDS)

    def follow_replicas(self, stopping: threading.Event) -> None:
        """Apart from `follow_failovers`, which must not wait for a primary that is silent."""
        while self._replicas is None and not stopping.is_set():
            for address in self.topology.known_primaries:
                with suppress(Unavailable):
                    self._watch(self.topology.server_at(address)).look()
            stopping.wait(REFRESH_SECONDS)

    def close(self) -> None:
        self.topology.close()

    def _pipeline(
        self,
        first_keys: Sequence[str],
        commands: Sequence[Command],
        try_alone: Callable[[int], Any],
        where_possible: bool,
    ) -> list[Any]:
        by_server: defaultdict[Server, list[int]] = defaultdict(list)
        for index, key in enumerate(first_keys):
            by_server[self.topology.server_for(key)].append(index)
        replies: list[Any] = [None] * len(commands)
        failures: list[Exception] = []
        for server, indexes in by_server.items():
            with _excused(failures, where_possible):
                answers = self._send_to(server, [commands[i] for i in indexes])
                for index, reply in zip(indexes, answers, strict=True):
                    if not isinstance(reply, redis.ResponseError):
                        replies[index] = reply
                        continue
                    with _excused(failures, where_possible):  # one slot must not hide the others
                        replies[index] = try_alone(index)
        if failures and all(reply is None for reply in replies):
            raise failures[0]
        return replies

    def _watch(self, server: Server) -> ReplicaWatch:
        return self._watches.get(server) or self._watches.setdefault(server, ReplicaWatch(server))

    def _route(self, key: str, command: Command, durable: bool = False) -> Any:
        """Follows a cluster's redirections."""
        server = self.topology.server_for(key)
        asking: list[Command] = []
        for _ in range(MOST_REDIRECTS):
            replicas = self._replicas_for_write(server) if durable else 0
            # WAIT only speaks for the connection that wrote.
            wait: list[Command] = [("WAIT", replicas, self._wait_ms)] if replicas else []
            first, *copies = self._send_to(server, [*asking, command, *wait])[len(asking) :]
            if not isinstance(first, redis.ResponseError):
                if copies and (not isinstance(copies[0], int) or copies[0] < replicas):
                    raise NotReplicated(f"A write did not reach {replicas} replica(s) in time.")
                return first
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
                raise failure_of(command, first)
        raise Unavailable("A slot is moving between servers.")

    def _replicas_for_write(self, server: Server) -> int:
        try:
            return self.replicas_to_await(server)
        except Unavailable as error:
            self.topology.suspect = server
            raise Unavailable(str(error)) from None  # not OutcomeUnknown: the write was never sent

    def _send_to(self, server: Server, commands: Sequence[Command]) -> list[Any]:
        try:
            return self.send(server, commands)
        except Unavailable:
            self.topology.suspect = server
            raise


@contextmanager
def _excused(failures: list[Exception], is_excused: bool) -> Iterator[None]:
    try:
        yield
    except (Unavailable, Unreadable) as failure:
        if not is_excused:
            raise
        failures.append(failure)


def _refuse_older_format(key: str) -> None:
    raise OlderFormat
