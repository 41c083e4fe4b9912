import threading
from contextlib import closing
from ipaddress import ip_network

import pytest
from redis.crc import key_slot

from ludo.server import loops
from ludo.server.sweeper import Sweeper
from ludo.store import keys
from ludo.store.errors import Unavailable
from ludo.store.queues import DueQueue
from ludo.store.redis.database import Database
from tests.support.client import new_app, ok
from tests.support.receiver import Receiver
from tests.support.redis_groups import Cluster, ask
from tests.support.waiting import wait_until

BOT, SHORT = {"kind": "bot"}, {"preset": "points", "rounds": 1}


def test_a_shard_that_refuses_writes_does_not_hold_up_the_others(redis_server):
    class PartlyRefusing(DueQueue):
        def lease(self, shard, most):
            if shard == 1:
                raise Unavailable("MISCONF")
            return super().lease(shard, most)

    done, stopping = [], threading.Event()
    with closing(Database(redis_server.url, 5)) as database:
        queue = PartlyRefusing(database, "sweeper-test")
        database.call("ZADD", queue.key(1), 1, "most overdue")
        database.call("ZADD", queue.key(2), 2, "next")
        threading.Thread(target=Sweeper(queue, done.append, 1).run, args=[stopping]).start()
        try:
            assert wait_until(lambda: done)[0].name == "next"
        finally:
            stopping.set()


def test_a_timer_whose_lease_is_not_used_is_due_again_in_a_second(own_redis):
    with closing(Database(own_redis.url, 30)) as database:
        queue = DueQueue(database, keys.TIMERS)
        database.call("ZADD", queue.key(1), 1, "game")
        lease = queue.lease(1, 1)
        assert lease.next_due == lease.now + 1000


@pytest.mark.slow
def test_a_slot_that_is_not_served_does_not_hide_the_work_on_the_others(tmp_path):
    with Cluster(tmp_path) as cluster, closing(Database(cluster.url, 30)) as database:
        queue = DueQueue(database, keys.TIMERS)
        database.call_many([("ZADD", queue.key(shard), 1, "game") for shard in range(keys.SHARDS)])
        slot = key_slot(queue.key(0).encode())
        ask(cluster.owner(slot), "CLUSTER", "DELSLOTS", slot)
        assert set(queue.earliest(range(keys.SHARDS))) == set(range(1, keys.SHARDS))


@pytest.fixture
def survivor(own_redis, without_loops, monkeypatch):
    """Starts a worker that has no part in what follows, and waits until it has seen every queue."""

    def start():
        looked, earliest = set(), DueQueue.earliest
        monkeypatch.setattr(DueQueue, "earliest", lambda q, s: (earliest(q, s), looked.add(q))[0])
        monkeypatch.setattr(loops, "LOOK_SECONDS", 0.5)
        services = without_loops(own_redis, webhook_allow=(ip_network("127.0.0.1"),)).services
        loops.start(services)
        wait_until(lambda: looked >= set(services.watched_queues))

    return start


def test_watchdogs_hand_a_dead_workers_jobs_to_another(
    own_redis, without_loops, survivor, monkeypatch
):
    monkeypatch.setattr(DueQueue, "count_busy_shards", lambda _: None)  # as on a cluster
    dead = without_loops(own_redis, webhook_allow=(ip_network("127.0.0.1"),))
    key = new_app(own_redis.url)[1]
    survivor()
    with Receiver() as receiver:
        ok(
            dead.post("/v1/webhooks", {"url": receiver.url, "event_types": ["game_finished"]}, key),
            201,
        )
        player = dead.sign_in(key, external_id="81")
        dead.create(key, seats=[{"external_id": "81"}, {}]).act("resign")
        bots = [dead.create(seats=[BOT] * 2, rules=SHORT, bot_delay_ms=ms) for ms in (1, 100)]
        assert receiver.items(1)
    assert wait_until(lambda: ok(dead.get(f"/v1/players/{player['id']}/results", key))["items"])
    wait_until(lambda: all(table.fetch()["status"] == "finished" for table in bots))
    client = own_redis.client
    wait_until(
        lambda: not any("watchdog" in str(client.zrange(k, 0, -1)) for k in client.keys("*:timers"))
    )


def test_a_count_finds_jobs_that_have_no_watchdog(own_redis):
    done, stopping = [], threading.Event()
    with closing(Database(own_redis.url, 30)) as database:
        sweeper = Sweeper(queue := DueQueue(database, keys.BOT_WORK), done.append, 1)
        sweeper._step_seconds, counts, count = 0.01, [], queue.count_busy_shards
        queue.count_busy_shards = lambda: counts.append(count()) or counts[-1]
        threading.Thread(target=sweeper.run, args=[stopping]).start()
        try:
            wait_until(lambda: counts)
            database.call("ZADD", queue.key(63), 1, "game")
            assert wait_until(lambda: done)[0].name == "game"
        finally:
            stopping.set()
    assert counts.count(1) < 30  # which going round to its shard would have taken
