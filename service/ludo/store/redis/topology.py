"""Which server holds a key."""

import random
from typing import Any

import redis
from redis.cluster import ClusterNode, NodesManager
from redis.crc import key_slot
from redis.exceptions import RedisClusterException, SlotNotCoveredError
from redis.sentinel import MasterNotFoundError, Sentinel

from ludo.store.errors import Unavailable
from ludo.store.redis.server import Server
from ludo.store.redis.url import Address, RedisUrl


class Topology:
    """One server. The subclasses find theirs on first use, and again in `refresh`."""

    def __init__(self, url: RedisUrl) -> None:
        self.url = url
        self.known_primaries = [] if url.kind else [url.addresses[0]]
        self.suspect: Server | None = None  # it has failed or redirected since the last refresh
        self._servers: dict[Address, Server] = {}

    def server_for(self, key: str) -> Server:
        return self.primaries()[0]

    def primaries(self) -> list[Server]:
        if not self.known_primaries:
            self.refresh()
        return [self.server_at(address) for address in self.known_primaries]

    def server_at(self, address: Address) -> Server:
        if address not in self._servers:
            self._servers[address] = Server(address, self.url.options)
        return self._servers[address]

    def refresh(self) -> None:
        pass

    def close(self) -> None:
        for server in list(self._servers.values()):
            server.close()


class ClusterTopology(Topology):
    _slots: Any = None

    def server_for(self, key: str) -> Server:
        if not self.known_primaries:
            self.refresh()
        try:
            node = self._slots.get_node_from_slot(key_slot(key.encode()))
        except SlotNotCoveredError:
            return self.primaries()[0]  # which refuses or redirects just this key's commands
        return self.server_at((node.host, node.port))

    def refresh(self) -> None:
        """Only after trouble, since redis-py takes milliseconds to map all 16,384 slots."""
        suspect, self.suspect = self.suspect, None
        try:
            if self._slots is None:
                self._slots = NodesManager(
                    [ClusterNode(*address) for address in self.url.addresses],  # type: ignore[no-untyped-call]
                    from_url=True,
                    dynamic_startup_nodes=False,  # names in the URL outlast the servers' addresses
                    **self.url.options,
                )
            elif suspect:
                self._slots.initialize(last_failed_node_name="{}:{}".format(*suspect.address))
        except RedisClusterException as error:
            cause = error.__cause__ or error  # redis-py hides any refusal behind one message
            raise Unavailable(
                f"The cluster cannot be reached: {cause.__context__ or cause}"
            ) from None
        except IndexError:
            raise Unavailable("The cluster has no slots.") from None
        nodes = self._slots.get_nodes_by_server_type("primary")
        self.known_primaries = [(node.host, node.port) for node in nodes]

    def close(self) -> None:
        super().close()
        if self._slots:
            self._slots.close()


class SentinelTopology(Topology):
    def __init__(self, url: RedisUrl) -> None:
        super().__init__(url._replace(options=url.options | {"redis_connect_func": _if_primary}))
        options = dict(url.sentinel_options)
        options["ssl"] = options.pop("connection_class", None) is redis.SSLConnection
        self._sentinel: Any = Sentinel(url.addresses, sentinel_kwargs=options)

    def refresh(self) -> None:
        if self.suspect:  # the sentinel that named it may be cut off, and out of date
            self.suspect = None
            random.shuffle(self._sentinel.sentinels)
        try:
            self.known_primaries = [self._sentinel.discover_master(self.url.primary_name)]
        except MasterNotFoundError:
            raise Unavailable(self._why_not_found()) from None

    def close(self) -> None:
        super().close()
        self._sentinel.close()

    def _why_not_found(self) -> str:
        """redis-py's own message quotes the options of each connection."""
        try:
            self._sentinel.sentinels[0].sentinel_masters()
        except redis.ResponseError as error:
            return f"Redis refused SENTINEL: {error}"
        except redis.RedisError as error:
            return f"Redis cannot be reached: {error}"
        return "No sentinel knows a primary of that name that is up."


def topology_of(url: RedisUrl) -> Topology:
    return {"cluster": ClusterTopology, "sentinel": SentinelTopology}.get(url.kind, Topology)(url)


def _if_primary(connection: Any) -> None:
    """A demoted server would still answer reads, with old data.

    One look is enough, since Sentinel cuts the connections of a server that it demotes.
    """
    connection.on_connect()
    connection.send_command("HELLO", 2)  # unlike ROLE, every user may send it
    facts = connection.read_response()
    if facts[facts.index(b"role") + 1] != b"master":
        raise redis.ConnectionError("The server that Sentinel named is no longer the primary.")
