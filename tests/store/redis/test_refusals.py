"""A Redis that answers, but refuses some commands."""

import threading
from contextlib import closing

import pytest

from ludo.store import keys
from ludo.store.errors import NoRoom, Unavailable
from ludo.store.redis import subscriber
from ludo.store.redis.database import Database
from ludo.store.redis.health import check_writable
from tests.support.client import ok, refused
from tests.support.games import duel
from tests.support.gunicorn import NEVER, gunicorn
from tests.support.redis_groups import Cluster, ask
from tests.support.redis_server import RedisServer
from tests.support.stored import game_channel
from tests.support.stream import Stream
from tests.support.waiting import wait_until

NO_CHANNELS = ("resetchannels", "resetkeys", "~ludo:*", "+@all", "-@dangerous")


@pytest.fixture
def server(tmp_path):
    """Its `url` logs in as a user who has no channels."""
    with RedisServer(tmp_path) as server:
        ask(server, "ACL", "SETUSER", "ludo", "on", ">word", *NO_CHANNELS)
        server.url = server.url.replace("//", "//ludo:word@")
        yield server


def test_a_refused_subscriber_keeps_its_connection_warns_once_and_recovers(
    server, caplog, monkeypatch
):
    def refusals():
        return server.client.info("errorstats").get("errorstat_NOPERM", {"count": 0})["count"]

    monkeypatch.setattr(subscriber, "ASK_AGAIN_SECONDS", 0.01)
    monkeypatch.setattr(subscriber, "PING_SECONDS", 0.2)
    woken, stopping, game_id = [], threading.Event(), keys.new_id("game", 1)
    connections = server.client.info("stats")["total_connections_received"]
    with closing(Database(server.url, 30)) as database:
        listening = subscriber.Subscriber(database, lambda topic, _: woken.append(topic))
        listening.add({game_channel(game_id): 1})
        threading.Thread(target=listening.run, args=[stopping]).start()
        try:
            wait_until(lambda: refusals() >= 4)
            # One more is allowed, for a ping that a busy machine answers late.
            assert server.client.info("stats")["total_connections_received"] <= connections + 2
            ask(server, "ACL", "SETUSER", "ludo", "allchannels")
            assert wait_until(lambda: woken)[0] == game_id
        finally:
            stopping.set()
    assert caplog.text.count("refuses to subscribe: NOPERM") == 1


@pytest.mark.slow
def test_with_no_channels_a_stream_gets_its_events_by_the_recheck(server):
    with gunicorn(server, heartbeat=NEVER, recheck=0.1) as api:
        table = duel(api)
        with Stream(api, table.id, after=0) as stream:
            for _ in range(2):
                stream.until(table.game["version"])
                table.step()
            stream.until(table.game["version"])
        assert stream.events == table.events()


def test_readiness_needs_writes_but_not_spare_memory(server, make_api):
    api = make_api(redis_url=server.url, redis_timeout_seconds=30)
    server.client.config_set("maxmemory", 1)
    ok(api.get("/readyz"))
    server.client.config_set("min-replicas-to-write", 1)
    refused(api.get("/readyz"), "unavailable")
    server.client.config_set("min-replicas-to-write", 0)
    ok(api.get("/readyz"))


@pytest.mark.slow
def test_a_cluster_is_ready_while_any_primary_takes_writes(tmp_path):
    with Cluster(tmp_path) as cluster, closing(Database(cluster.url, 30)) as database:
        for primary in cluster.primaries():
            check_writable(database)
            primary.client.config_set("min-replicas-to-write", 1)
        with pytest.raises(Unavailable, match="NOREPLICAS"):
            check_writable(database)


def test_a_refusal_says_why(server):
    with closing(Database(server.url, 30)) as database:
        with pytest.raises(Unavailable, match="refused GET: NOPERM"):
            database.call("GET", "another's")
        server.client.config_set("maxmemory", 1)
        with pytest.raises(NoRoom, match="reached its maxmemory"):
            database.call("SET", "ludo:key", 1)
