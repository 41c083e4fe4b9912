"""Notices a failover behind one address, which leaves connections open to the demoted server."""

from contextlib import suppress
from typing import Any

import redis

from ludo.store.redis.server import Server, is_primary


class DemotionWatch:
    """A refused write gives a demotion away, but a read or a subscription would just go stale.

    Its connection is kept older than the server's others. So while that one leads to the primary,
    they all do.
    """

    def __init__(self, server: Server) -> None:
        self._server = server
        self._connection: Any = server.new_connection()
        self._was_lost = False

    def look(self) -> None:
        try:
            self._connection.connect()
            if self._was_lost:
                self._was_lost = False
                self._server.drop_connections()
            if self._leads_to_primary():
                return
        except (redis.RedisError, OSError):
            pass
        self._connection.disconnect()
        self._was_lost = True

    def close(self) -> None:
        self._connection.disconnect()

    def _leads_to_primary(self) -> bool:
        with suppress(redis.ResponseError, ValueError):  # a proxy may not know HELLO, or the role
            return is_primary(self._connection)
        return True
