"""Whether Redis takes writes just now."""

from contextlib import suppress

import redis

from ludo.store import keys
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database
from ludo.store.redis.server import Server, most_reliable_first


def check_writable(database: Database) -> None:
    """Raises Unavailable unless a primary takes writes. On a cluster, one is enough."""
    names = (keys.shared(shard, "nothing") for shard in range(keys.SHARDS))
    key_on = {database.topology.server_for(name): name for name in names}
    *others, last = most_reliable_first(key_on)
    for server in others:
        with suppress(Unavailable):
            return _write_nothing(database, server, key_on[server])
    return _write_nothing(database, last, key_on[last])


def _write_nothing(database: Database, server: Server, key: str) -> None:
    """Redis refuses a removal whenever it refuses writes, except for want of memory."""
    command = ("ZREM", key, "")
    (reply,) = server.send([command])  # directly, so that an overload does not refuse it
    if isinstance(reply, redis.ResponseError):
        database.call(*command)  # follows a redirection, or raises
