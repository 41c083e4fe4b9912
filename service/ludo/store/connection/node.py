"""One server, and the connections to it."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import redis
from hiredis import pack_command

from ludo.pacing import Places
from ludo.store.connection.batching import Batcher
from ludo.store.connection.url import Address, Dialling
from ludo.store.errors import OutcomeUnknown, Unavailable

Argument = str | bytes | int
Command = tuple[Argument, ...]

POOL_SIZE = 64
TRUSTED_IDLE_SECONDS = 0.02  # a connection idle for longer is checked before it is used
GRACE_SECONDS = 0.1  # for a stalled server to answer the probe, before a command is refused


class Node:
    """After a timeout it refuses commands at once, until a probe gets through."""

    def __init__(self, address: Address, dialling: Dialling, timeout: float) -> None:
        self.address = address
        self._dialling = dialling
        self._timeout = timeout
        self._idle: list[tuple[Any, float]] = []
        self._room = Places(POOL_SIZE)
        self._responsive = threading.Event()
        self._responsive.set()
        self._batcher = Batcher(self._round_trip)
        self._closed = False
        self.failed_at = float("-inf")

    @property
    def is_stalled(self) -> bool:
        return not self._responsive.is_set()

    def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """In one round trip on one connection. An error reply is returned, not raised."""
        if self.is_stalled and not self._responsive.wait(GRACE_SECONDS):
            raise Unavailable("Redis has stopped answering.")
        if len(commands) == 1:
            return [self._batcher.ask(commands[0])]
        return self._round_trip(commands)  # apart, since a WAIT would hold up all behind it

    def connect(self) -> Any:
        connection = self._dialling.connection(self.address)
        try:
            connection.connect()
            self._vet(connection)
        except redis.RedisError as error:
            self._note(error)
            raise Unavailable(f"Redis cannot be reached: {error}") from None
        return connection

    def close(self) -> None:
        self._closed = True
        self._drop_idle()

    def _round_trip(self, commands: Sequence[Command]) -> list[Any]:
        if not self._room.take(self._timeout):
            raise Unavailable("Every connection to Redis is in use.")
        try:
            connection = self._take()
            try:
                connection.send_packed_command([b"".join(map(pack_command, commands))])  # type: ignore[arg-type]
                replies = [_read(connection) for _ in commands]
            except redis.BusyLoadingError:
                # Loading may have ended between one command and the next.
                failure = Unavailable if len(commands) == 1 else OutcomeUnknown
                raise failure("Redis is still loading its data.") from None
            except redis.RedisError as error:
                self._note(error)
                raise OutcomeUnknown(f"Redis did not answer: {error}") from None
            self._idle.append((connection, time.monotonic()))
            return replies
        finally:
            self._room.give_back()

    def _vet(self, connection: Any) -> None:
        """Raises if a new connection must not be used."""

    def _take(self) -> Any:
        if self.is_stalled:  # since this began to wait for room
            raise Unavailable("Redis has stopped answering.")
        while True:
            try:
                connection, since = self._idle.pop()
            except IndexError:
                return self.connect()
            with suppress(redis.RedisError):
                if time.monotonic() - since < TRUSTED_IDLE_SECONDS or not connection.can_read():
                    return connection
            connection.disconnect()

    def _note(self, error: redis.RedisError) -> None:
        self.failed_at = time.monotonic()
        self._drop_idle()
        if isinstance(error, redis.TimeoutError) and not self.is_stalled:
            self._responsive.clear()
            threading.Thread(target=self._probe, daemon=True).start()

    def _probe(self) -> None:
        """Any answer will do, even a refusal: that is quick, and only silence holds requests up."""
        while not self._closed:
            connection = self._dialling.connection(self.address)
            try:
                connection.send_command("PING")
                connection.read_response()
                break
            except redis.TimeoutError:
                continue
            except redis.RedisError:
                break
            finally:
                connection.disconnect()
        self._responsive.set()

    def _drop_idle(self) -> None:
        idle, self._idle = self._idle, []
        for connection, _ in idle:
            connection.disconnect()


class Primary(Node):
    """The server that Sentinel last named. Demoted, it would still answer reads, with old data."""

    def _vet(self, connection: Any) -> None:
        # Once is enough, since Sentinel cuts the connections of a server that it demotes.
        connection.send_command("HELLO", 2)  # unlike ROLE, every user may send it
        facts = connection.read_response()
        if facts[facts.index(b"role") + 1] != b"master":
            connection.disconnect()
            raise Unavailable("The server that Sentinel named is no longer the primary.")


def _read(connection: Any) -> Any:
    try:
        return connection.read_response()
    except redis.ResponseError as error:
        return error
