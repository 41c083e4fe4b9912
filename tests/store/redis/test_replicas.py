"""The default wait: for one replica, while the primary has any and allows WAIT."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from click.testing import CliRunner
from redis.crc import key_slot

from ludo.cli import main
from ludo.settings import Settings
from ludo.store import keys
from ludo.store.errors import NotReplicated
from ludo.store.redis import replicas
from ludo.store.redis.database import Database
from ludo.store.replication import await_replicas
from tests.support.client import new_app, ok, refused
from tests.support.games import duel, through
from tests.support.redis_groups import Cluster, SentinelGroup, ask, paused, replica_of
from tests.support.redis_server import RedisServer
from tests.support.waiting import wait_until

pytestmark = pytest.mark.slow
PATIENCE = 30
TIMEOUT = 2  # of which half is spent waiting for a replica


@pytest.fixture
def primary(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@contextmanager
def following(url):
    """As a worker's is."""
    stopping = threading.Event()
    with closing(Database(url, TIMEOUT, replicas=None)) as database:
        for loop in (database.follow_failovers, database.follow_replicas):
            threading.Thread(target=loop, args=[stopping]).start()
        try:
            yield database
        finally:
            stopping.set()


def awaited(database):
    return database.replicas_to_await(database.topology.primaries()[0])


def deny(server, *rules):
    ask(server, "ACL", "SETUSER", "ludo", "on", ">word", "~*", "&*", "+@all", *rules)
    return server.url.replace("//", "//ludo:word@")


def test_the_very_first_write_of_a_worker_or_a_command_waits(primary, without_loops):
    with replica_of(primary) as replica, paused(replica):
        refused(without_loops(primary).post("/v1/games"), "unavailable")
        made = CliRunner().invoke(main, ["apps", "create", "Mine", "--redis-url", primary.url])
    assert (made.exit_code, "did not reach 1 replica" in made.output) == (1, True)
    assert "may have been made" in made.output


def test_a_resignation_that_the_replica_lacks_is_not_acknowledged(primary, make_api):
    with replica_of(primary) as replica:
        table = duel(make_api(redis_url=primary.url))
        with paused(replica):
            refused(table.send("resign", table.tokens["red"], key="k"), "unavailable")
        wait_until(lambda: table.send("resign", table.tokens["red"], key="k").is_success)
        primary.kill()
        ask(replica, "REPLICAOF", "NO", "ONE")
        assert through(make_api(redis_url=replica.url), table).fetch()["status"] == "finished"


def test_with_no_replica_to_wait_for_nothing_is_sent(primary):
    with closing(Database(primary.url, TIMEOUT, replicas=None)) as database:
        assert awaited(database) == 0
        primary.client.config_resetstat()
        await_replicas(database, *range(keys.SHARDS))
    assert primary.client.info("commandstats").keys() == {"cmdstat_config|resetstat"}


@pytest.mark.parametrize(("setting", "rules"), [(0, ()), (None, ("-wait",))])
def test_nothing_is_waited_for_if_that_is_off_or_denied(primary, make_api, setting, rules):
    with replica_of(primary) as replica, paused(replica):
        api = make_api(redis_url=deny(primary, *rules), wait_for_replicas=setting)
        assert api.create().roll()


@pytest.mark.parametrize("rules", [(), ("-info",), ("-@dangerous",)])
def test_it_follows_a_replica_that_comes_and_goes(primary, monkeypatch, rules):
    with following(deny(primary, *rules)) as database:
        assert awaited(database) == 0
        monkeypatch.setattr(replicas, "MISSING_SECONDS", float("inf"))
        with replica_of(primary) as replica:
            wait_until(lambda: awaited(database), PATIENCE)
            with paused(replica), pytest.raises(NotReplicated):
                await_replicas(database, 0)
        for _ in range(2):  # for a while, since it may yet be promoted
            with pytest.raises(NotReplicated):
                await_replicas(database, 0)
        monkeypatch.setattr(replicas, "MISSING_SECONDS", 0)
        wait_until(lambda: not awaited(database), PATIENCE)


@pytest.mark.parametrize("rules", [(), ("-info",)])
def test_a_replica_that_is_still_getting_its_first_copy_is_not_waited_for(primary, rules):
    primary.client.config_set("repl-diskless-sync-delay", 600)
    with RedisServer(primary.directory / "new", "--replicaof", "127.0.0.1", str(primary.port)):
        wait_until(lambda: primary.client.info("replication")["connected_slaves"])
        with following(deny(primary, *rules)) as database:
            assert awaited(database) == 0


def test_after_a_failover_a_primary_serves_alone_until_it_has_a_replica(tmp_path):
    with SentinelGroup(tmp_path) as group, following(group.url) as database:
        group.settle()
        (old,), (new,) = group.primaries(), group.replicas()
        assert awaited(database) == 1
        old.kill()
        wait_until(lambda: database.topology.known_primaries[0][1] == new.port, PATIENCE)
        await_replicas(database, 0)
        old.replica_of = new
        old.start()
        wait_until(lambda: awaited(database), PATIENCE)


def test_on_a_cluster_each_primary_has_its_own_wait(tmp_path, without_loops):
    with Cluster(tmp_path, "--cluster-node-timeout", "600000", replicas=1) as cluster:
        app_id, key = new_app(cluster.url)
        owners = [cluster.owner(key_slot(keys.shared(n, "").encode())) for n in range(keys.SHARDS)]
        # Not the primary that holds the app's webhooks, which has only some of their cursors.
        stuck, alone = (p for p in cluster.primaries() if p is not owners[keys.shard_of(app_id)])
        cluster.replicas(cluster.primaries().index(alone))[0].kill()
        wait_until(lambda: not alone.client.info("replication")["connected_slaves"])
        allowed = Settings.load({"LUDO_WEBHOOK_ALLOW": "127.0.0.1"}).webhook_allow
        api = without_loops(cluster, webhook_allow=allowed)
        with paused(*cluster.replicas(cluster.primaries().index(stuck))):
            database = api.services.database
            await_replicas(database, *(n for n, owner in enumerate(owners) if owner is not stuck))
            with pytest.raises(NotReplicated):
                await_replicas(database, owners.index(stuck))
            refused(api.post("/v1/webhooks", {"url": "http://127.0.0.1:1"}, key), "unavailable")


def test_reads_go_on_while_writes_wait_for_a_stuck_replica(primary, make_api):
    with replica_of(primary) as replica, ThreadPoolExecutor(20) as pool:
        primary.client.config_set("repl-timeout", 600)
        api = make_api(redis_url=primary.url, redis_timeout_seconds=60)
        tables = [duel(api) for _ in range(20)]
        with paused(replica):
            rolls = [pool.submit(table.send, "roll") for table in tables]
            wait_until(lambda: primary.client.info("clients")["blocked_clients"])
            for table in tables:
                ok(api.get(table.path))
            assert not any(roll.done() for roll in rolls)
        assert all(roll.result().is_success for roll in rolls)
