"""One Redis server, and the pool of connections to it."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import redis
from hiredis import pack_command
from redis.exceptions import MasterDownError, NoScriptError, OutOfMemoryError, ReadOnlyError

from ludo.store.errors import NoRoom, OutcomeUnknown, Unavailable, Unreadable
from ludo.store.redis.batching import Batcher
from ludo.store.redis.url import Address, Options

Argument = str | bytes | int
Command = tuple[Argument, ...]
Latest = deque[tuple[Any, float]]  # the last connection used, and when

POOL_SIZE = 64
FRESH_SECONDS = 0.02  # a connection that answered so recently is taken to be alive
AVOIDED_SECONDS = 5.0  # after a failure, where another server will do as well
GRACE_SECONDS = 0.1  # for a stalled server to answer the probe, before a command is refused


class Server:
    """A circuit breaker: after a timeout it refuses commands at once, until a probe is answered."""

    def __init__(self, address: Address, options: Options) -> None:
        self.address = address
        where = {} if "path" in options else {"host": address[0], "port": address[1]}
        self._options = options | where
        self._pool = self._new_pool()
        self.generation = 0  # how often its connections have been dropped
        self.failed_at = float("-inf")
        self._responsive = threading.Event()
        self._responsive.set()
        self._batcher = Batcher(self._round_trip)
        self._latest: Latest = deque()
        self._closed = False

    @property
    def is_stalled(self) -> bool:
        return not self._responsive.is_set()

    def send(self, commands: Sequence[Command]) -> list[Any]:
        """In one round trip on one connection. An error reply is returned, not raised."""
        if self.is_stalled and not self._responsive.wait(GRACE_SECONDS):
            raise Unavailable("Redis has stopped answering.")
        if len(commands) == 1:
            return [self._batcher.ask(commands[0])]
        return self._round_trip(commands)  # not batched, since a WAIT would hold up all behind it

    def ask(self, *command: Argument) -> Any:
        (reply,) = self.send([command])
        if isinstance(reply, redis.ResponseError):
            raise failure_of(command, reply)
        return reply

    def new_connection(self) -> Any:
        """Outside the pool, for what must neither wait for a place there nor hold one."""
        return self._pool.connection_class(**self._pool.connection_kwargs)

    def drop_connections(self) -> None:
        """For when the address may lead elsewhere now. Those in use go once they are answered."""
        old, self._pool = self._pool, self._new_pool()
        latest, self._latest = self._latest, deque()
        self.generation += 1
        _disconnect_idle(old, latest)

    def close(self) -> None:
        self._closed = True
        _disconnect_idle(self._pool, self._latest)

    def _new_pool(self) -> Any:
        timeout = self._options["socket_timeout"]
        return redis.BlockingConnectionPool(POOL_SIZE, timeout, **self._options)  # type: ignore[no-untyped-call]

    def _round_trip(self, commands: Sequence[Command]) -> list[Any]:
        pool, latest = self._pool, self._latest
        try:
            connection = _take(pool, latest)
        except redis.RedisError as error:
            self._note_failure(error)
            raise Unavailable(f"Redis cannot be reached: {error}") from None
        try:
            write(connection, commands)
            return [self._read(connection, pool) for _ in commands]
        except redis.BusyLoadingError:
            # Loading may have ended between one command and the next.
            failure = Unavailable if len(commands) == 1 else OutcomeUnknown
            raise failure("Redis is still loading its data.") from None
        except redis.RedisError as error:
            self._note_failure(error)
            raise OutcomeUnknown(f"Redis did not answer: {error}") from None
        finally:
            if pool is not self._pool:
                connection.disconnect()
            if connection.is_connected and not latest:
                latest.append((connection, time.monotonic()))
            else:
                pool.release(connection)

    def _read(self, connection: Any, pool: Any) -> Any:
        try:
            return connection.read_response()
        except redis.ResponseError as error:
            # A replica's refusals. Behind a proxy or a DNS name, the primary may be elsewhere.
            if isinstance(error, ReadOnlyError | MasterDownError) and pool is self._pool:
                self.drop_connections()
            return error

    def _note_failure(self, error: redis.RedisError) -> None:
        self.failed_at = time.monotonic()
        if isinstance(error, redis.TimeoutError) and not self.is_stalled:
            self._responsive.clear()
            _disconnect_idle(self._pool, self._latest)  # or each would time out in its turn
            threading.Thread(target=self._probe, daemon=True).start()

    def _probe(self) -> None:
        """Any answer will do, even a refusal: that is quick, and only silence holds requests up."""
        while not self._closed:
            connection = self.new_connection()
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


def most_reliable_first(servers: Iterable[Server]) -> list[Server]:
    long_ago = time.monotonic() - AVOIDED_SECONDS
    return sorted(servers, key=lambda server: (server.is_stalled, max(server.failed_at, long_ago)))


def failure_of(command: Command, reply: redis.ResponseError) -> Exception:
    if isinstance(reply, NoScriptError):
        return reply
    if "WRONGTYPE" in str(reply):
        return Unreadable("A key holds a value of the wrong type.")
    if isinstance(reply, OutOfMemoryError):
        return NoRoom("Redis has reached its maxmemory.")
    return Unavailable(f"Redis refused {command[0]!s}: {text_of(reply)}")


def text_of(reply: redis.ResponseError) -> str:
    """With its code, such as NOPERM, which redis-py takes off those that it knows."""
    code, text = reply.status_code or "", str(reply)
    return text if text.startswith(code) else f"{code} {text}"


def write(connection: Any, commands: Sequence[Command]) -> None:
    connection.send_packed_command([b"".join(map(pack_command, commands))])  # type: ignore[arg-type]


def is_primary(connection: Any) -> bool:
    connection.send_command("HELLO", 2)  # unlike ROLE, every user may send it
    facts = connection.read_response()
    return bool(facts[facts.index(b"role") + 1] == b"master")


def _take(pool: Any, latest: Latest) -> Any:
    """A busy worker skips the pool, whose check of the socket would add to every action."""
    with suppress(IndexError):
        connection, used_at = latest.pop()
        if time.monotonic() - used_at < FRESH_SECONDS:
            return connection
        pool.release(connection)
    return pool.get_connection()


def _disconnect_idle(pool: Any, latest: Latest) -> None:
    with suppress(IndexError):
        pool.release(latest.pop()[0])
    pool.disconnect(inuse_connections=False)
