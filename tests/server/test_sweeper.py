import threading
from contextlib import closing
from ipaddress import ip_network

import pytest
from redis.crc import key_slot

from ludo.server import loops, sweeper
from ludo.server.sweeper import Sweeper
from ludo.store import keys, messages
from ludo.store.queues import DueQueue, Lease, Queues
from ludo.store.redis.database import Database
from tests.support.client import new_app, ok
from tests.support.receiver import Receiver
from tests.support.redis_groups import Cluster, ask
from tests.support.redis_server import RedisServer
from tests.support.stored import round_trips
from tests.support.waiting import wait_until

BOT, SHORT = {"kind": "bot"}, {"preset": "points", "rounds": 1}
HOUR_MS, NEVER = 3_600_000, 3600


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture
def database(redis):
    with closing(Database(redis.url, 30)) as database:
        yield database


@pytest.fixture
def queue(database):
    return DueQueue(database, "test", lease_ms=HOUR_MS)


@pytest.fixture
def sweep(queue, monkeypatch):
    """Starts a sweeper, and returns the list that it puts its jobs in."""
    monkeypatch.setattr(sweeper, "RETRY_SECONDS", 0.01)
    stopping, done = threading.Event(), []

    def start(at_once=1, poll_seconds=NEVER):
        run = Sweeper(queue, done.append, threading.Semaphore(at_once), poll_seconds).run
        threading.Thread(target=run, args=[stopping], daemon=True).start()
        return done

    yield start
    stopping.set()


def test_a_poll_is_one_round_trip_and_so_is_leasing_every_due_shard(redis, database, queue, sweep):
    queue.lease({0: 1})  # so that Redis has the script
    for shard in range(keys.SHARDS):
        redis.client.zadd(queue.key(shard), {"game": 1})
    trips = round_trips(database)
    done = sweep(at_once=keys.SHARDS)
    wait_until(lambda: len(done) == keys.SHARDS)
    assert sorted(job.shard for job in done) == [*range(keys.SHARDS)]
    assert trips == [["ZRANGE"] * keys.SHARDS, ["EVALSHA"] * keys.SHARDS]


def test_a_failed_poll_marks_no_shard_as_due(redis, queue, sweep, monkeypatch):
    def calls(command, kind):
        return redis.client.info("commandstats").get(f"cmdstat_{command}", {}).get(kind, 0)

    leased, lease = [], queue.lease
    monkeypatch.setattr(queue, "lease", lambda most: leased.extend(most) or lease(most))
    redis.client.zadd(queue.key(7), {"game": 1})
    ask(redis, "ACL", "SETUSER", "default", "-zrange")
    done = sweep(at_once=keys.SHARDS, poll_seconds=0.01)
    wait_until(lambda: calls("zrange", "rejected_calls") > 5 * keys.SHARDS, what="several polls")
    assert leased == []
    ask(redis, "ACL", "SETUSER", "default", "+zrange")
    assert wait_until(lambda: done) == [(7, "game")]
    assert set(leased) == {7}


@pytest.mark.parametrize("at_once", [1, 2])
def test_a_shard_that_cannot_be_leased_does_not_hold_up_the_others(redis, queue, sweep, at_once):
    redis.client.zadd(queue.key(1), {"most overdue": 1})
    redis.client.zadd(queue.key(2), {"next": 2})
    ask(redis, "ACL", "SETUSER", "default", "resetkeys", "%R~*", f"~{queue.key(2)}")
    done = sweep(at_once)
    assert wait_until(lambda: done) == [(2, "next")]
    ask(redis, "ACL", "SETUSER", "default", "allkeys")
    assert wait_until(lambda: done[1:]) == [(1, "most overdue")]


def test_it_goes_on_polling_when_rediss_clock_steps_back(queue, sweep, monkeypatch):
    now, polls = queue.now(), []
    monkeypatch.setattr(queue, "poll", lambda: polls.append(now) or {0: now})
    monkeypatch.setattr(queue, "lease", lambda _: {0: Lease(now - HOUR_MS, [], None)})
    sweep(poll_seconds=0.05)
    assert wait_until(lambda: len(polls) > 1, what="a second poll")


def test_a_timer_whose_lease_is_not_used_is_due_again_in_a_second(redis, database):
    timers = Queues(database).timers
    redis.client.zadd(timers.key(1), {"game": 1})
    lease = timers.lease({1: 1})[1]
    assert lease.next_due == lease.now + 1000


def test_a_slot_that_is_not_served_does_not_hide_the_work_on_the_others(tmp_path):
    with Cluster(tmp_path) as cluster, closing(Database(cluster.url, 30)) as database:
        queue, shards = Queues(database).timers, range(keys.SHARDS)
        database.call_many([("ZADD", queue.key(shard), 1, "game") for shard in shards])
        slot = key_slot(queue.key(0).encode())
        ask(cluster.owner(slot), "CLUSTER", "DELSLOTS", slot)
        assert set(queue.poll()) == set(queue.lease(dict.fromkeys(shards, 1))) == set(shards[1:])


@pytest.fixture
def survivor(own_redis, without_loops, monkeypatch):
    """A worker that has no part in what follows, and has found every queue empty."""
    monkeypatch.setattr(loops, "TIMERS_POLL_SECONDS", 0.05)
    monkeypatch.setattr(loops, "OTHERS_POLL_SECONDS", 0.05)
    services = without_loops(own_redis, webhook_allow=(ip_network("127.0.0.1"),)).services
    polled = set()
    for queue in vars(services.queues).values():
        queue.poll = lambda queue=queue: (DueQueue.poll(queue), polled.add(queue.name))[0]
    loops.start_work(services)
    wait_until(lambda: polled == {"timers", "bots", "deliveries"})


@pytest.mark.usefixtures("survivor")
def test_a_dead_workers_jobs_in_every_queue_are_done_by_another(
    own_redis, without_loops, intercept
):
    dead = without_loops(own_redis, webhook_allow=(ip_network("127.0.0.1"),))
    intercept(messages, "try_now", lambda *_: None)  # it dies just after each commit
    key = new_app(own_redis.url)[1]
    with Receiver() as receiver:
        hook = {"url": receiver.url, "event_types": ["game_finished"]}
        ok(dead.post("/v1/webhooks", hook, key), 201)
        player = dead.sign_in(key, external_id="81")
        dead.create(key, seats=[{"external_id": "81"}, {}]).act("resign")
        timed = dead.create(seats=2, clock={"seconds": 1, "max_timeouts": 1})
        bots = dead.create(seats=[BOT] * 2, rules=SHORT, bot_delay_ms=1)
        assert receiver.items(1)
    assert wait_until(lambda: ok(dead.get(f"/v1/players/{player['id']}/results", key))["items"])
    wait_until(lambda: bots.fetch()["status"] == timed.fetch()["status"] == "finished")
