"""How many of a worker's requests are waiting for Redis.

Whether the worker is short of CPU or Redis is slow, that is where they pile up. Streams, long polls
and slow uploads wait elsewhere, and so do not count. Nor do timers and webhooks.
"""

from collections import Counter
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from ludo.store.connection.node import Command, Node
from ludo.store.connection.topology import Topology
from ludo.store.errors import Unavailable

_is_admitted = ContextVar("is_admitted", default=False)


class Pending:
    def __init__(self, topology: Topology, limit: int) -> None:
        self._topology = topology
        self._limit = limit
        self._by_node: Counter[Node] = Counter()

    def admit(self) -> bool:
        """False at the limit. Otherwise the caller's commands now count."""
        count = self._by_node.total()
        if count >= self._limit and self._topology.has_several_primaries:
            # One that stalls must not shut out the others' games: it counts as the next busiest.
            *_, second, most = sorted([0, 0, *self._by_node.values()])
            count -= most - second
        _is_admitted.set(True)
        return count < self._limit

    def exchange(self, node: Node, commands: Sequence[Command]) -> list[Any]:
        if not _is_admitted.get():
            return node.exchange(commands)
        if self._by_node[node] >= 2 * self._limit:  # which `admit` overlooks on a cluster
            raise Unavailable("Too many requests are waiting for one server.")
        self._by_node[node] += 1
        try:
            return node.exchange(commands)
        finally:
            self._by_node[node] -= 1
