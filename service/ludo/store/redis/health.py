"""Whether Redis is fit to hold games."""

from collections.abc import Iterator
from contextlib import closing, suppress

import redis

from ludo.store import keys
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database
from ludo.store.redis.server import Server, most_reliable_first

OLDEST_VERSION = 7


def check_redis(url: str, timeout: float, replicas: int = 0) -> list[str]:
    """Returns warnings, and raises Unavailable for a server that cannot be used at all."""
    with closing(Database(url, timeout)) as database:
        database.call("PING")
        servers: list[dict[str, str]] = []
        # Hosted servers may forbid either command; what cannot be learned draws no warning.
        with suppress(Unavailable):
            for info in database.ask_each_primary("INFO"):
                servers.append(
                    dict(line.split(":", 1) for line in info.decode().splitlines() if ":" in line)
                )
            for facts, (_, save) in zip(
                servers, database.ask_each_primary("CONFIG", "GET", "save"), strict=False
            ):
                facts["save"] = save.decode()
    return list(
        dict.fromkeys(warning for facts in servers for warning in _warnings(facts, replicas))
    )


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


def _warnings(facts: dict[str, str], replicas: int) -> Iterator[str]:
    version = facts.get("redis_version")
    if version and int(version.split(".")[0]) < OLDEST_VERSION:
        raise Unavailable(f"Redis is version {version}; Ludo needs {OLDEST_VERSION}.0 or later.")
    if facts.get("redis_mode", facts.get("server_mode")) == "sentinel":
        raise Unavailable("That is a Sentinel. Write its URL as redis+sentinel://HOSTS/NAME.")
    if facts.get("aof_enabled") == "0" and facts.get("save") == "":
        yield "Redis has no persistence, so a restart loses every game. Set appendonly."
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        yield f"Redis may evict games: its maxmemory-policy is {policy}, not noeviction."
    if facts.get("role") == "slave":
        yield "Redis is a replica, so writes will get 503. Give the primary's URL, or Sentinel's."
    if int(facts.get("connected_slaves", replicas)) < replicas:
        yield "A primary has fewer replicas than LUDO_WAIT_FOR_REPLICAS, so writes will get 503."
