import json

import pytest
from standardwebhooks import Webhook

from ludo.webhooks.storage import DeliveryStore, pause_key
from tests.migrations.dumping import (
    LOOPBACK,
    attempts_of,
    backlog,
    read_dump,
    restore,
)
from tests.migrations.test_dumps import holds
from tests.support.client import ok
from tests.support.receiver import in_order
from tests.support.waiting import wait_until

DUMPS = ["webhooks_1_0_0", "webhooks_1_1_0"]


def wait_for_deliveries(server):
    wait_until(lambda: not server.client.keys("*:deliveries"), 30, "the queues to empty")


def test_stored_webhooks_show_as_they_did_and_answer_a_repeat(
    receiver, upgrade, without_loops, server
):
    # With no room for a webhook, a repeat that missed its receipt cannot make one to the old port.
    kept, api = (
        upgrade("webhooks_1_0_0", receiver),
        without_loops(server, max_webhooks=0, webhook_allow=LOOPBACK),
    )
    then = json.loads(json.dumps(kept).replace(kept["receiver_url"], receiver.url))
    assert holds(ok(api.get("/v1/webhooks", kept["key"]))["items"], then["listed"])
    assert backlog(api) == kept["backlog"]
    for name, webhook in kept["webhooks"].items():
        assert holds(attempts_of(api, kept["key"], webhook), kept["attempts"][name])
        repeat = ok(api.post(**kept["requests"][name]), 201)
        assert (repeat["id"], repeat["secret"]) == (webhook["id"], webhook["secret"])


def test_stored_retries_and_unsent_events_are_delivered(receiver, upgrade, make_service, server):
    kept = upgrade("webhooks_1_0_0", receiver)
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


def test_stored_held_and_paused_events_are_delivered(
    receiver, upgrade, without_loops, make_service, server
):
    kept = upgrade("webhooks_1_1_0", receiver)
    assert backlog(without_loops(server)) == 2 * len(kept["feed"])
    api = make_service()
    wait_for_deliveries(server)
    for name, webhook in kept["webhooks"].items():
        items = [delivery.item for delivery in receiver.seen if delivery.path.endswith(name)]
        assert holds(in_order(items), in_order(kept["feed"]))
        assert attempts_of(api, kept["key"], webhook)
    assert backlog(api) == 0


def test_a_retry_of_1_1_0_has_the_id_of_its_first_attempt(receiver, upgrade, api, server):
    kept = read_dump("webhooks_1_1_0")
    receiver.url = kept["receiver_url"]  # the id depends on it, and this service sends nothing
    upgrade("webhooks_1_1_0", receiver)
    jobs = [
        job.decode().split()
        for key in server.client.keys("*:deliveries")
        for job in server.client.zrange(key, 0, -1)
    ]
    queued = {(job[4], int(job[3])) for job in jobs if job[2:]}
    tried = [
        a for w in kept["webhooks"].values() for a in DeliveryStore(api.services).attempts(w["id"])
    ]
    assert tried
    assert {(attempt.message_id, attempt.number) for attempt in tried} <= queued


def test_a_stored_pause_goes_on(receiver, migrate, api, server):
    restore(server.client, kept := read_dump("webhooks_1_1_0"), receiver)
    busy = kept["webhooks"]["busy"]["id"]
    assert server.client.expire(pause_key(busy), 600)  # a dump has no expiry times
    migrate()
    assert DeliveryStore(api.services).pause_and_failures(busy)[0] > 0


@pytest.mark.parametrize("name", DUMPS)
def test_no_old_key_is_left(name, receiver, upgrade, server):
    upgrade(name, receiver)
    for pattern in ("*}:deliveries", "*:held:*", "*:failures:*", "*:feed:*"):
        assert server.client.keys(pattern) == []
