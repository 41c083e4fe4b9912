from contextlib import closing

import pytest

from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database
from tests.support.redis_groups import SentinelGroup, ask, is_primary, until
from tests.support.redis_server import RedisServer


def test_a_primary_that_comes_back_as_a_replica_is_not_read(tmp_path):
    """Until it has synced, it would deny a game or a receipt that the new primary has."""
    with SentinelGroup(tmp_path) as group, closing(Database(group.url, timeout=30)) as database:
        database.call("SET", "key", "value")
        group.fail_over()
        with pytest.raises(Unavailable, match="no longer the primary"):
            database.call("GET", "key")


def test_a_promoted_replica_is_used_before_the_others_have_followed(tmp_path):
    with (
        SentinelGroup(tmp_path, down_after_ms=600_000) as group,
        RedisServer(tmp_path / "slow", "--replica-priority", "0") as slow,
        closing(Database(group.url, timeout=30)) as database,
    ):
        sentinel, (old,), (new,) = group.sentinel, group.primaries(), group.replicas()
        ask(slow, "REPLICAOF", "127.0.0.1", old.port)
        ask(sentinel, "SENTINEL", "SET", group.NAME, "failover-timeout", 600_000)

        def replicas():
            return [facts["flags"] for facts in sentinel.client.sentinel_slaves(group.NAME)]

        until(lambda: replicas() == ["slave"] * 2, "the sentinel to see both replicas")
        slow.pause()
        until(lambda: ask(sentinel, "SENTINEL", "FAILOVER", group.NAME), "the failover to begin")
        until(
            lambda: (
                database.topology.refresh() or database.topology.known_primaries[0][1] == new.port
            ),
            "the new primary to be used",
        )
        assert is_primary(new)
        assert (
            sentinel.client.sentinel_masters()[group.NAME]["port"] == old.port
        )  # as redis-py asks
