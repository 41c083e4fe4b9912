"""The connection to Redis. It never sends a command twice: redis-py's own retries would run a
timed-out commit again, which then reports a conflict with itself."""

from collections.abc import Sequence
from typing import Any

import redis
from hiredis import pack_command
from redis.exceptions import NoScriptError

from ludo.store.errors import OutcomeUnknown, Unavailable, Unreadable
from ludo.store.scripts import Script

Argument = str | bytes | int
Command = tuple[Argument, ...]

POOL_SIZE = 64


def milliseconds(seconds: bytes, microseconds: bytes) -> int:
    """From a reply to TIME."""
    return int(seconds) * 1000 + int(microseconds) // 1000


class Database:
    def __init__(self, url: str, timeout: float) -> None:
        try:
            self._pool: Any = redis.BlockingConnectionPool.from_url(
                url,
                max_connections=POOL_SIZE,
                timeout=timeout,
                socket_timeout=timeout,
                socket_connect_timeout=timeout,
                protocol=2,
            )
            self._pool.connection_class(**self._pool.connection_kwargs)
        except (ValueError, TypeError, redis.RedisError):
            # The library's own message can quote the part of a URL that is a password.
            detail = "check its port and options, and percent-encode its password"
            raise Unavailable(f"The Redis URL cannot be used: {detail}.") from None

    def call(self, *command: Argument) -> Any:
        return self.call_many([command])[0]

    def call_many(self, commands: Sequence[Command]) -> list[Any]:
        """In one round trip."""
        if not commands:
            return []
        try:
            connection = self._pool.get_connection()
        except redis.RedisError as error:
            raise Unavailable(f"Redis cannot be reached: {error}") from None
        try:
            connection.send_packed_command([b"".join(map(pack_command, commands))])  # type: ignore[arg-type]
            replies = [_read(connection) for _ in commands]
        except redis.RedisError as error:
            raise OutcomeUnknown(f"Redis did not answer: {error}") from None
        finally:
            self._pool.release(connection)
        for command, reply in zip(commands, replies, strict=True):
            if isinstance(reply, redis.ResponseError):
                raise _translated(command, reply)
        return replies

    def now(self) -> int:
        return milliseconds(*self.call("TIME"))

    def spare_connection(self) -> Any:
        """Outside the pool, for a subscriber."""
        connection = self._pool.connection_class(**self._pool.connection_kwargs)
        connection.connect()
        return connection

    def run(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument] = ()) -> Any:
        try:
            return self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return self.call("EVAL", script.source, len(keys), *keys, *arguments)

    def close(self) -> None:
        self._pool.disconnect()


def _read(connection: Any) -> Any:
    """An error is returned, so that the replies behind it are still read off the connection."""
    try:
        return connection.read_response()
    except redis.ResponseError as error:
        return error


def _translated(command: Command, error: redis.ResponseError) -> Exception:
    if isinstance(error, NoScriptError):
        return error
    if "WRONGTYPE" in str(error):
        return Unreadable("A key holds a value of the wrong type.")
    return Unavailable(f"Redis refused {command[0]!s}: {error}")
