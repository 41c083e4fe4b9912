"""A connection for long work that must all happen on one server. If it is lost, the work fails."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import redis
from redis.exceptions import AskError, NoPermissionError, TryAgainError

from ludo.store.errors import Unavailable
from ludo.store.redis.server import Argument, Command, Server, failure_of, is_primary, write

PATIENCE_SECONDS = 30  # nobody waits for it, so a slow disk or a fork need not end it


class Denied(Unavailable):
    """The user's ACL lacks a command or a channel."""


class Session:
    def __init__(self, server: Server) -> None:
        self.server = server
        self._connection = server.new_connection()
        self._connection.socket_timeout = PATIENCE_SECONDS
        self._connection.health_check_interval = 0  # a URL may ask for checks, which reconnect

    def ask(self, *command: Argument) -> Any:
        return self.ask_many([command])[0]

    def ask_many(self, commands: Sequence[Command]) -> list[Any]:
        """In one round trip. A key of the wrong type answers None, and other refusals raise."""
        if not commands:
            return []
        with _as_unavailable():
            write(self._connection, commands)
            replies = [self._read() for _ in commands]
        for index, reply in enumerate(replies):
            if isinstance(reply, redis.ResponseError):
                if not str(reply).startswith("WRONGTYPE"):
                    raise _failure(commands[index], reply)
                replies[index] = None
        return replies

    def has_message(self) -> bool:
        with _as_unavailable():
            return bool(self._connection.can_read())

    def next_message(self) -> Any:
        with _as_unavailable():
            return self._connection.read_response()

    def require_primary_of(self, keys: Sequence[str]) -> None:
        if not is_primary(self.ask("HELLO", 2)):
            raise Unavailable("The server is a replica, or has become one in a failover.")
        self.ask_many([("EXISTS", key) for key in keys])

    def close(self) -> None:
        self._connection.disconnect()

    def _read(self) -> Any:
        try:
            return self._connection.read_response()
        except redis.ResponseError as refusal:
            return refusal


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise Unavailable(f"The connection to Redis was lost: {error}") from None


def _failure(command: Command, reply: redis.ResponseError) -> Exception:
    if isinstance(reply, AskError | TryAgainError):
        return Unavailable("A slot has moved to another server, or its primary has failed over.")
    name = f"CLIENT {command[1]!s}" if command[0] == "CLIENT" else command[0]
    failure = failure_of((name,), reply)
    return Denied(str(failure)) if isinstance(reply, NoPermissionError) else failure
