"""Which server holds a key."""

import random
import time
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import redis
from redis.crc import key_slot

from ludo.store.connection.node import Command, Node, Primary
from ludo.store.connection.url import Address, Target
from ludo.store.errors import Unavailable

SHUNNED_SECONDS = 5.0  # after a failure, where another server will do as well


class Topology:
    """One server, until it turns out to be part of a cluster."""

    _node_kind = Node

    def __init__(self, target: Target, timeout: float) -> None:
        self._target, self._timeout = target, timeout
        self._nodes: dict[Address, Node] = {}
        self._is_cluster = target.kind == "cluster"
        self._ranges: list[tuple[int, int, Node]] = []  # of slots
        self._owners: dict[int, Node] = {}  # by slot, as they are needed
        self._members = [self.node_at(address) for address in target.addresses]

    def node_for(self, key: str) -> Node:
        if not self._is_cluster:
            return self._members[0]
        slot = _slot(key[: key.find("}") + 1] or key)
        if (node := self._owners.get(slot)) is None:
            self.primaries()
            owners = (node for first, last, node in self._ranges if first <= slot <= last)
            node = self._owners[slot] = next(owners, self._members[0])
        return node

    def primaries(self) -> list[Node]:
        if self._is_cluster and not self._ranges:
            self.refresh()
        return list(dict.fromkeys(node for _, _, node in self._ranges)) or self._members[:1]

    @property
    def has_several_primaries(self) -> bool:
        return any(node is not self._ranges[0][2] for _, _, node in self._ranges)

    def best_primaries(self) -> list[Node]:
        """For a command that any of them can answer, in the order to try them."""
        return _most_reliable_first(self.primaries())

    def node_at(self, address: Address) -> Node:
        if address not in self._nodes:
            self._nodes[address] = self._node_kind(address, self._target.servers, self._timeout)
        return self._nodes[address]

    def moved(self, slot: int, node: Node) -> None:
        self._is_cluster = True
        self._owners[slot] = node

    def refresh(self) -> None:
        if self._is_cluster:
            self._ask(
                self._members, ("CLUSTER", "SLOTS"), self._learn_slots, "The cluster has no slots."
            )

    def close(self) -> None:
        for node in list(self._nodes.values()):
            node.close()

    def _learn_slots(self, asked: Node, slots: Any) -> None:
        def node(entry: Any) -> Node:
            # No host means the one that was asked.
            return self.node_at(((entry[0] or b"").decode() or asked.address[0], entry[1]))

        self._ranges = [(first, last, node(primary)) for first, last, primary, *_ in slots]
        self._owners = {}
        listed = [node(entry) for _, _, *entries in slots for entry in entries]
        self._members = list(dict.fromkeys([*listed, *map(self.node_at, self._target.addresses)]))

    def _ask(
        self, nodes: list[Node], command: Command, learn: Callable[[Node, Any], None], unknown: str
    ) -> None:
        failure = Unavailable(unknown)
        # Shuffled, so that one which is cut off and out of date cannot mislead for long.
        for node in _most_reliable_first(random.sample(nodes, len(nodes))):
            try:
                (reply,) = node.exchange([command])
            except Unavailable as error:
                failure = Unavailable(str(error))
                continue
            if isinstance(reply, redis.ResponseError):
                failure = Unavailable(f"Redis refused {command[0]!s}: {reply}")
            elif reply:
                learn(node, reply)
                return
        raise failure


class SentinelTopology(Topology):
    _node_kind = Primary

    def __init__(self, target: Target, timeout: float) -> None:
        super().__init__(target._replace(addresses=[]), timeout)
        self._sentinels = [Node(address, target.sentinels, timeout) for address in target.addresses]

    def node_for(self, key: str) -> Node:
        return self.primaries()[0]

    def primaries(self) -> list[Node]:
        if not self._members:
            self.refresh()
        return self._members

    def refresh(self) -> None:
        question = ("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._target.primary_name)
        self._ask(
            self._sentinels,
            question,
            self._learn_primary,
            "No sentinel knows a primary of that name.",
        )

    def close(self) -> None:
        super().close()
        for sentinel in self._sentinels:
            sentinel.close()

    def _learn_primary(self, _: Node, address: Any) -> None:
        self._members = [self.node_at((address[0].decode(), int(address[1])))]


def _most_reliable_first(nodes: Iterable[Node]) -> list[Node]:
    long_ago = time.monotonic() - SHUNNED_SECONDS
    return sorted(nodes, key=lambda node: (node.is_stalled, max(node.failed_at, long_ago)))


@lru_cache(maxsize=256)
def _slot(tagged: str) -> int:
    return key_slot(tagged.encode())
