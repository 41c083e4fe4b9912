from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import redis
from redis.connection import parse_url

from ludo.store.errors import Unavailable

Address = tuple[str, int]

SENTINEL_PORT, REDIS_PORT = 26379, 6379


class Dialling(NamedTuple):
    """How to connect to a server, wherever it is."""

    options: dict[str, Any]

    def connection(self, address: Address) -> Any:
        options = dict(self.options)
        kind = options.pop("connection_class", redis.Connection)
        where = {} if "path" in options else {"host": address[0], "port": address[1]}
        return kind(**options | where)


class Target(NamedTuple):
    kind: str  # "", "cluster" or "sentinel"
    addresses: list[Address]
    servers: Dialling
    sentinels: Dialling
    primary_name: str


def parse(url: str, timeout: float) -> Target:
    try:
        target = _parse(url, timeout)
        target.servers.connection(target.addresses[0])  # refuses an unknown option
    except (ValueError, TypeError, redis.RedisError):
        # The library's own message can quote the part of a URL that is a password.
        detail = "check its ports and options, and percent-encode its password"
        raise Unavailable(f"The Redis URL cannot be used: {detail}.") from None
    if target.kind == "sentinel" and not target.primary_name:
        raise Unavailable(
            "A Sentinel URL ends with the primary's name: redis+sentinel://HOSTS/NAME."
        )
    if target.kind == "cluster" and target.servers.options.get("db"):
        raise Unavailable("Redis Cluster has only database 0. Leave the number out of the URL.")
    return target


def _parse(url: str, timeout: float) -> Target:
    full_scheme, _, rest = url.partition("://")
    scheme, _, kind = full_scheme.lower().partition("+")
    end = min((rest.index(mark) for mark in "/?#" if mark in rest), default=len(rest))
    user, at, hosts = rest[:end].rpartition("@")
    tail = urlsplit(f"//{rest[end:]}")
    name, path = "", tail.path
    if kind == "sentinel":
        name, _, database = path.lstrip("/").partition("/")
        path = f"/{database}"
    if "," in hosts and not kind:
        raise ValueError("Only a cluster or sentinels have several hosts.")

    options = parse_url(f"{scheme}://{user}{at}host{path}?{tail.query}")  # type: ignore[no-untyped-call]
    options.pop("host", None)
    options |= {"socket_timeout": timeout, "socket_connect_timeout": timeout, "protocol": 2}
    login = {field: options.pop(f"sentinel_{field}", None) for field in ("username", "password")}
    default_port = SENTINEL_PORT if kind == "sentinel" else REDIS_PORT
    parts = [urlsplit(f"//{host}") for host in hosts.split(",")]
    addresses = [(part.hostname or "localhost", part.port or default_port) for part in parts]
    return Target(
        kind, addresses, Dialling(options), Dialling(options | login | {"db": 0}), unquote(name)
    )
