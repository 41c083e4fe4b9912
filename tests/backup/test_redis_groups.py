import pytest
from redis.crc import key_slot

from ludo.backup.snapshot import Snapshot
from ludo.store.errors import Unavailable
from tests.backup.helpers import contents, database_of, error_of, put_every_kind, succeeds
from tests.support.redis_groups import Cluster, SentinelGroup


def test_a_cluster_whose_slot_moves_or_whose_primary_is_down(file, tmp_path):
    with Cluster(tmp_path) as cluster:
        put_every_kind(cluster.client, size=2)
        with database_of(cluster) as database:
            next(parts := Snapshot(database, 30).parts())
            cluster.move_slot(key_slot(b"40"))  # it is empty, so no key tells of the move
            with pytest.raises(Unavailable, match="slot has moved"):
                list(parts)
        cluster.servers[1].kill()
        assert "Redis" in error_of("backup", file, "--redis-url", cluster.url)
        assert list(file.parent.iterdir()) == []


def test_under_sentinel_the_replica_gets_it_all_and_a_failover_ends_a_backup(
    source, file, tmp_path
):
    put_every_kind(source.client)
    succeeds("backup", file, "--redis-url", source.url)
    with SentinelGroup(tmp_path / "group") as group:
        succeeds("restore", file, "--redis-url", group.url)
        assert contents(group.replicas()[0]).items() >= contents(source).items()
        succeeds("backup", file, "--redis-url", group.url)
        with database_of(group) as database:
            next(parts := Snapshot(database, 30).parts())
            group.fail_over()
            with pytest.raises(Unavailable):
                list(parts)
