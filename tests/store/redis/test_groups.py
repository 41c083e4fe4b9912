"""Routing on a Cluster, and waiting for replicas."""

from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from redis.crc import key_slot

from ludo.games.storage import reading
from ludo.settings import Settings
from ludo.store import keys
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database
from ludo.store.services import Services
from tests.support.checkup import findings
from tests.support.client import ok
from tests.support.games import backdate, duel, through, timeouts
from tests.support.gunicorn import NEVER, gunicorn
from tests.support.redis_groups import Cluster, ask, await_sync, paused, replica_of
from tests.support.redis_server import RedisServer
from tests.support.stored import game_channel
from tests.support.stream import Stream
from tests.support.waiting import wait_until

PATIENCE = 30


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """It never fails over, however long a server is silent."""
    args = ("--cluster-node-timeout", "600000", "--appendonly", "yes", "--appendfsync", "no")
    with Cluster(tmp_path_factory.mktemp("cluster"), *args, replicas=1) as cluster:
        yield cluster


@contextmanager
def killed(server):
    server.kill()
    try:
        yield
    finally:
        server.start()


def slot_of(table):
    return key_slot(keys.shared(keys.shard_of(table.id), "").encode())


def once_served(request):
    """As a client would: again for as long as it gets 503."""
    replies = []
    wait_until(lambda: replies.append(request()) or replies[-1].status_code != 503, PATIENCE)
    return replies[-1]


def test_keys_are_found_during_and_after_a_move_of_their_slot(cluster):
    names, slot = [f"{{moving}}:{number}" for number in range(4)], key_slot(b"moving")
    source = cluster.owner(slot)
    source.client.config_resetstat()
    with closing(Database(cluster.url, PATIENCE)) as database:

        def count():
            counts.append(database.call_many([("INCR", name) for name in names]))

        counts = []
        count()
        cluster.move_slot(slot, midway=count)
        count()
        count()
    assert counts == [[number] * 4 for number in range(1, 8)]
    errors = source.client.info("errorstats")
    assert errors["errorstat_ASK"]["count"] >= 4
    assert errors["errorstat_MOVED"]["count"] >= 1


def test_a_game_whose_keys_are_split_between_servers_gets_503_and_then_plays_on(cluster, make_api):
    table = duel(make_api(redis_url=cluster.url, redis_timeout_seconds=PATIENCE))
    log, statuses = table.events(), []
    cluster.move_slot(
        slot_of(table), lambda: statuses.append(table.send("roll", key="once").status_code)
    )
    assert set(statuses) == {503}
    log += table.roll(key="once")
    assert table.events() == log


def test_a_stream_follows_its_slot_to_another_server_and_no_other_hears_of_it(cluster):
    def subscribers():
        counts = (s.client.pubsub_shardnumsub(game_channel(table.id)) for s in cluster.servers)
        return [s for s, [(_, count)] in zip(cluster.servers, counts, strict=True) if count]

    with gunicorn(cluster, heartbeat=NEVER, recheck=NEVER) as api:
        table = duel(api)
        with Stream(api, table.id, after=0) as stream:
            for _ in range(3):
                wait_until(lambda: subscribers() == [cluster.owner(slot_of(table))], PATIENCE)
                table.step()
                stream.until(table.game["version"])
                cluster.move_slot(slot_of(table))
        assert stream.events == table.events()
    for server in cluster.servers:
        assert b"messages_publish_received" not in ask(server, "CLUSTER", "INFO")


def test_the_url_of_one_member_serves_for_the_whole_cluster(cluster):
    with closing(Database(cluster.primaries()[0].url, PATIENCE)) as database:
        assert database.call_many([("INCR", f"plain:{n}") for n in range(20)]) == [1] * 20


@pytest.mark.parametrize("harm", [killed, paused])
def test_with_one_primary_down_the_others_games_and_timers_go_on(cluster, make_api, harm):
    api = make_api(redis_url=cluster.url, redis_timeout_seconds=1)
    patient = make_api(redis_url=cluster.url, redis_timeout_seconds=PATIENCE)
    clock = {"seconds": 600, "max_timeouts": 1}
    first = cluster.owner(0)

    def game(*, on_first, **options):
        """The first primary is the one that is asked the time."""
        tables = (duel(patient, **options) for _ in range(200))
        return next(t for t in tables if (cluster.owner(slot_of(t)) is first) == on_first)

    lost, spared = (through(api, game(on_first=where)) for where in (True, False))
    timed = game(on_first=False, clock=clock)
    elsewhere = Services(Settings(redis_url=cluster.url, redis_timeout_seconds=PATIENCE))
    reading.read(elsewhere.database, timed.id)  # learns the slots while every server answers
    with closing(elsewhere), harm(first):
        refusal = lost.send("roll", key="lost")
        assert (refusal.status_code, "Retry-After" in refusal.headers) == (503, True)
        ok(once_served(lambda: spared.send("roll", key="spared")))
        backdate(SimpleNamespace(services=elsewhere), timed, 600)
        wait_until(lambda: timeouts(timed), PATIENCE)
        if harm is killed:  # a service can start meanwhile, too
            assert findings(cluster.url)[1] == []
    ok(once_served(lambda: lost.send("roll", key="lost")))
    cluster.settle()
    await_sync(cluster.replicas(cluster.primaries().index(first))[0], first)


@pytest.fixture(params=["single", "cluster"])
def replicated(request, tmp_path):
    """A URL, and all the replicas behind it."""
    if request.param == "cluster":
        cluster = request.getfixturevalue("cluster")
        yield cluster.url, [cluster.replicas(index)[0] for index in range(3)]
        return
    with RedisServer(tmp_path) as primary, replica_of(primary) as other:
        yield primary.url, [other]


@pytest.mark.parametrize("setting", [{}, {"wait_for_replicas": 1}], ids=["default", "one"])
def test_neither_a_commit_nor_its_replay_is_acknowledged_without_a_replica(
    replicated, make_api, setting
):
    url, replicas = replicated
    hasty = duel(make_api(redis_url=url, redis_timeout_seconds=PATIENCE))
    table = through(make_api(redis_url=url, redis_timeout_seconds=1, **setting), hasty)
    before = hasty.events()

    def refused_but_written():
        assert table.send("roll", key="once").status_code == 503
        return hasty.events()[len(before) :]

    with paused(*replicas):
        rolled = wait_until(refused_but_written, PATIENCE)
        assert refused_but_written() == rolled
    assert ok(once_served(lambda: table.send("roll", key="once")))["events"] == rolled
    assert hasty.events() == before + rolled


def test_a_silent_server_is_not_waited_for_twice(tmp_path):
    with RedisServer(tmp_path) as server, closing(Database(server.url, 0.2)) as database:
        with paused(server):
            with pytest.raises(Unavailable, match="Timeout"):
                database.now()
            with pytest.raises(Unavailable, match="stopped answering"):
                database.now()

        def answers():
            try:
                return database.now()
            except Unavailable:
                return False

        wait_until(answers, PATIENCE)
