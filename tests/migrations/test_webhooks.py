import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from standardwebhooks import Webhook

from ludo.migrations.webhooks import migrate
from ludo.store.commit import Commit
from ludo.webhooks.storage import pause_key
from tests.migrations.dumping import (
    CENTURY,
    LOOPBACK,
    attempts_of,
    backlog,
    read_dump,
    restore,
    restore_queues,
)
from tests.migrations.test_dumps import holds
from tests.support.client import ok
from tests.support.receiver import Receiver, in_order
from tests.support.redis_server import free_port
from tests.support.waiting import wait_until

DUMPS = ["webhooks_1_0_0", "webhooks_1_1_0"]


@pytest.fixture
def receiver(server):
    with Receiver(port=free_port()) as receiver:
        yield receiver
        server.client.flushall()  # so that no webhook outlives its receiver


@pytest.fixture
def make_service(make_api, server, database):
    """One to which no feed item is too old."""
    usual = {"feed_retention_seconds": CENTURY // 2, "webhook_allow": LOOPBACK}
    return lambda **settings: make_api(redis_url=server.url, **usual, **settings)


@pytest.fixture
def idle(without_loops, server, database):
    return without_loops(server).services


def load(name, server, receiver):
    server.client.flushall()
    restore(server.client, kept := read_dump(name), receiver)
    restore_queues(server.client, kept)
    return kept


def wait_for_deliveries(server):
    wait_until(lambda: not server.client.keys("*:deliveries"), 30, "the queues to empty")


def work(client):
    """All that the migration may write, but for when each job is due."""
    hashes = client.keys("*:lanes:*") + client.keys("*:backlog")
    jobs = {key: set(client.zrange(key, 0, -1)) for key in client.keys("*:deliveries")}
    return set(client.keys("*")), jobs, {key: client.hgetall(key) for key in hashes}


def test_stored_webhooks_show_as_they_did_and_answer_a_repeat(receiver, make_service, server):
    # With no room for a webhook, a repeat that missed its receipt cannot make one to the old port.
    api, kept = make_service(max_webhooks=0), read_dump("webhooks_1_0_0")
    restore(server.client, kept, receiver)
    then = json.loads(json.dumps(kept).replace(kept["receiver_url"], receiver.url))
    assert holds(ok(api.get("/v1/webhooks", kept["key"]))["items"], then["listed"])
    assert backlog(api) == kept["backlog"]
    for name, webhook in kept["webhooks"].items():
        assert holds(attempts_of(api, kept["key"], webhook), kept["attempts"][name])
        repeat = ok(api.post(**kept["requests"][name]), 201)
        assert (repeat["id"], repeat["secret"]) == (webhook["id"], webhook["secret"])


def test_stored_retries_and_unsent_events_are_delivered(receiver, idle, make_service, server):
    restore(server.client, kept := read_dump("webhooks_1_0_0"), receiver)
    restore_queues(server.client, kept)
    migrate(idle)
    api = make_service()
    wait_for_deliveries(server)
    assert backlog(api) == 0

    bodies = {name: {} for name in kept["webhooks"]}
    for delivery in receiver.seen:
        name = delivery.path.rpartition("/")[2]
        signer = Webhook(kept["webhooks"][name]["secret"])
        bodies[name][delivery.id] = signer.verify(delivery.body, delivery.headers)
    items = {name: in_order(b["data"] for b in sent.values()) for name, sent in bodies.items()}
    had = {(attempt["game_id"], attempt["seq"]) for attempt in kept["attempts"]["picky"]}
    rolls = [item for item in kept["feed"] if item["type"] == "rolled"]
    unsent_rolls = in_order(roll for roll in rolls if (roll["game_id"], roll["seq"]) not in had)
    assert holds(items, {"failing": in_order(kept["feed"]), "picky": unsent_rolls, "gone": []})

    # A retry has the id and the body of the tries before it, and goes on with their count.
    tries = [attempt["id"] for attempt in kept["attempts"]["failing"]]
    assert holds(bodies["failing"], {message: kept["sent"][message] for message in tries})

    def successes():
        attempts = attempts_of(api, kept["key"], kept["webhooks"]["failing"])
        return {attempt["id"]: attempt["attempt"] for attempt in attempts if attempt["succeeded"]}

    wait_until(lambda: len(successes()) == len(kept["feed"]))
    assert successes() == {message: tries.count(message) + 1 for message in bodies["failing"]}


def test_stored_held_and_paused_events_are_delivered(receiver, idle, make_service, server):
    kept = load("webhooks_1_1_0", server, receiver)
    migrate(idle)
    assert idle.deliveries.backlog() == 2 * len(kept["feed"])
    api = make_service()
    wait_for_deliveries(server)
    for name, webhook in kept["webhooks"].items():
        items = [delivery.item for delivery in receiver.seen if delivery.path.endswith(name)]
        assert holds(in_order(items), in_order(kept["feed"]))
        assert attempts_of(api, kept["key"], webhook)
    assert backlog(api) == 0


def test_a_retry_of_1_1_0_has_the_id_of_its_first_attempt(receiver, idle, server):
    kept = read_dump("webhooks_1_1_0")
    receiver.url = kept["receiver_url"]  # the id depends on it, and this service sends nothing
    load("webhooks_1_1_0", server, receiver)
    migrate(idle)
    jobs = [job.decode().split() for jobs in work(server.client)[1].values() for job in jobs]
    queued = {(job[4], int(job[3])) for job in jobs if job[2:]}
    tried = [a for w in kept["webhooks"].values() for a in idle.deliveries.attempts(w["id"])]
    assert tried
    assert {(attempt.message_id, attempt.number) for attempt in tried} <= queued


def test_a_stored_pause_goes_on(receiver, idle, server):
    busy = load("webhooks_1_1_0", server, receiver)["webhooks"]["busy"]["id"]
    assert server.client.expire(pause_key(busy), 600)  # a dump has no expiry times
    migrate(idle)
    assert idle.deliveries.pause_and_failures(busy)[0] > 0


@pytest.mark.parametrize("name", DUMPS)
def test_no_old_key_is_left_and_a_second_run_only_reads(name, receiver, idle, server, intercept):
    load(name, server, receiver)
    migrate(idle)
    for pattern in ("*}:deliveries", "*:held:*", "*:failures:*"):
        assert server.client.keys(pattern) == []
    trips, send = [], idle.database.send
    intercept(
        idle.database, "send", lambda to, commands: trips.append(commands) or send(to, commands)
    )
    migrate(idle)
    assert [{command[0] for command in trip} for trip in trips] == [{"ZRANGE"}]


@pytest.mark.parametrize("name", DUMPS)
def test_runs_that_are_killed_or_concurrent_come_to_the_same(
    name, receiver, idle, server, intercept
):
    load(name, server, receiver)
    migrate(idle)
    expected = work(server.client)

    load(name, server, receiver)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(migrate, [idle] * 4))
    assert work(server.client) == expected

    def die_after_a_change(commit, database):
        before = work(server.client)
        is_made = send(commit, database)
        if work(server.client) != before:
            raise InterruptedError
        return is_made

    load(name, server, receiver)
    send = Commit.send
    intercept(Commit, "send", die_after_a_change)
    for kills in count():
        try:
            migrate(idle)
        except InterruptedError:
            continue
        assert kills > 30
        break
    assert work(server.client) == expected
