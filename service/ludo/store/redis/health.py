"""Whether Redis takes writes just now, and whether it has room to spare."""

from contextlib import suppress
from typing import NamedTuple

import redis

from ludo.store import keys
from ludo.store.errors import NoRoom, OutcomeUnknown, Unavailable
from ludo.store.redis.database import Database
from ludo.store.redis.server import Server, most_reliable_first


class Memory(NamedTuple):
    used: int
    limit: int  # or 0

    @property
    def is_nearly_full(self) -> bool:
        return 0 < 0.9 * self.limit < self.used


def check_writable(database: Database) -> None:
    """Raises Unavailable unless a primary takes writes. On a cluster, one is enough."""
    key_on = _key_on_each_primary(database)
    *others, last = most_reliable_first(key_on)
    for server in others:
        with suppress(Unavailable):
            return _write_nothing(database, server, key_on[server])
    return _write_nothing(database, last, key_on[last])


def check_room(database: Database, key: str) -> None:
    """Of the key's server. It is asked outside the commit, as some hosts deny scripts INFO."""
    try:
        facts = database.info(key, "memory")
    except OutcomeUnknown as error:
        raise Unavailable(str(error)) from None  # the commit has not been sent
    if is_nearly_full(facts):
        raise NoRoom("Redis is within a tenth of its maxmemory.")


def is_nearly_full(facts: dict[str, str]) -> bool:
    return _memory_in(facts).is_nearly_full


def memory_of(database: Database) -> dict[Server, Memory]:
    """Of each primary that says."""
    facts = {s: database.info(key, "memory") for s, key in _key_on_each_primary(database).items()}
    return {server: _memory_in(own) for server, own in facts.items() if "used_memory" in own}


def _memory_in(facts: dict[str, str]) -> Memory:
    return Memory(int(facts.get("used_memory", 0)), int(facts.get("maxmemory", 0)))


def _key_on_each_primary(database: Database) -> dict[Server, str]:
    names = (keys.shared(shard, "nothing") for shard in range(keys.SHARDS))
    return {database.topology.server_for(name): name for name in names}


def _write_nothing(database: Database, server: Server, key: str) -> None:
    """Redis refuses a removal whenever it refuses writes, except for want of memory."""
    command = ("ZREM", key, "")
    (reply,) = server.send([command])  # directly, so that an overload does not refuse it
    if isinstance(reply, redis.ResponseError):
        database.call(*command)  # follows a redirection, or raises
