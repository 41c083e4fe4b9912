"""The connection to Redis. It never sends a command twice: redis-py's own retries would run a
timed-out commit again, which then reports a conflict with itself."""

from collections.abc import Sequence
from typing import Any

import redis
from hiredis import pack_command
from redis.exceptions import NoScriptError

from ludo.store.errors import OutcomeUnknown, Unavailable
from ludo.store.scripts import Script

Argument = str | bytes | int

POOL_SIZE = 64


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
        try:
            connection = self._pool.get_connection()
        except redis.RedisError as error:
            raise Unavailable(f"Redis cannot be reached: {error}") from None
        try:
            connection.send_packed_command([pack_command(command)])  # type: ignore[arg-type]
            return connection.read_response()
        except NoScriptError:
            raise
        except redis.ResponseError as error:
            raise Unavailable(f"Redis refused {command[0]!s}: {error}") from None
        except redis.RedisError as error:
            raise OutcomeUnknown(f"Redis did not answer: {error}") from None
        finally:
            self._pool.release(connection)

    def run(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument] = ()) -> Any:
        try:
            return self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return self.call("EVAL", script.source, len(keys), *keys, *arguments)

    def close(self) -> None:
        self._pool.disconnect()
