import random
from contextlib import ExitStack
from ipaddress import ip_network

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from ludo.apps import usecases as apps
from ludo.feed import storage as feed
from ludo.store import codec, keys
from ludo.store.errors import NewerFormat
from ludo.store.queues import Job
from ludo.webhooks import delivery, schedule
from ludo.webhooks import storage as deliveries
from ludo.webhooks.slots import SHARE, SLOTS, Slots
from ludo.webhooks.storage import DeliveryStore
from tests.support.client import refused
from tests.support.receiver import SILENCE, Drip
from tests.support.waiting import wait_until
from tests.webhooks.helpers import Customer, age_events, jobs, wait_for_backoff

HOUR_MS = 3600 * 1000


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(schedule, "retry_delay_ms", lambda *_: 20)


def test_deliveries_verify_and_are_the_feeds_items(customer, new_customer, receiver, services):
    everything, rolls = receiver(), receiver()
    before = customer.play()
    webhook = customer.subscribe(everything.url)
    other_secret = customer.subscribe(rolls.url, event_types=["rolled"])["secret"]
    new_customer().play(2)
    table = customer.play(5, metadata={"chat": "ü\n"})
    customer.api.request("DELETE", table.path, customer.key)

    expected = [item for item in customer.feed() if item["game_id"] != before.id]
    rolled = [item for item in expected if item["type"] == "rolled"]
    assert everything.items(len(expected)) == expected
    assert rolls.items(len(rolled)) == rolled
    for sent in everything.seen:
        body = Webhook(webhook["secret"]).verify(sent.body, sent.headers)
        assert body == {"type": sent.item["type"], "timestamp": sent.item["at"], "data": sent.item}
        with pytest.raises(WebhookVerificationError):
            Webhook(other_secret).verify(sent.body, sent.headers)
    attempts = customer.attempts(webhook, len(expected))
    assert {(a["id"], a["seq"], a["response_status"], a["succeeded"]) for a in attempts} == {
        (sent.id, sent.item["seq"], 204, True) for sent in everything.seen
    }
    wait_until(lambda: not jobs(services, webhook), what="the queue to empty")


def test_imported_history_is_not_sent(customer, new_customer, receiver):
    customer.subscribe((target := receiver()).url)
    news = customer.api.import_(new_customer().play(6).record(), customer.key).step(
        token=customer.key
    )
    assert [item["seq"] for item in target.items(len(news))] == [event["seq"] for event in news]


def test_the_schedule_starts_within_five_seconds_and_backs_off_to_five_minutes():
    chance = random.Random(1)
    draws = [[schedule.retry_delay_ms(n, chance) for _ in range(200)] for n in range(1, 61)]
    longest = [1500, 3750, 9375, 23437, 58593, 146484, *[300_000] * 54]
    for delays, most in zip(draws, longest, strict=True):
        assert most // 2 <= min(delays) < most * 0.6 < most * 0.9 < max(delays) <= most
    assert schedule.retry_delay_ms(10**6, chance) <= 300_000
    assert schedule.probe_delay_ms(schedule.FAILURES_BEFORE_BACKOFF, chance) <= 1500
    assert schedule.probe_delay_ms(10**6, chance) == 30_000


@pytest.mark.usefixtures("quick_retries")
def test_an_event_that_always_fails_blocks_nothing_and_ends_after_a_day(
    customer, receiver, services, monkeypatch
):
    picky = receiver(lambda sent: 500 if sent.item["seq"] == 2 else 200)
    webhook = customer.subscribe(picky.url)
    customer.play(20)
    rest = [item for item in customer.feed() if item["seq"] != 2]
    assert picky.items(len(rest)) == rest

    def tries():
        return [a["attempt"] for a in customer.attempts(webhook) if not a["succeeded"]]

    age_events(monkeypatch, services, 23 * HOUR_MS)
    so_far = len(tries())
    wait_until(lambda: len(tries()) > so_far + 1)
    assert tries()[-2:] == [2, 1]
    age_events(monkeypatch, services, HOUR_MS)
    wait_until(lambda: not jobs(services, webhook), what="the event to be given up")


def test_410_disables(customer, receiver, services):
    gone, witness = receiver(lambda _: 410), receiver()
    webhook = customer.subscribe(gone.url)
    customer.subscribe(witness.url)
    table = customer.play()
    assert [a["response_status"] for a in customer.attempts(webhook)] == [410]
    assert customer.get(f"/{webhook['id']}")["status"] == "disabled"
    table.step()
    witness.items(table.game["version"])
    assert (len(gone.seen), jobs(services, webhook)) == (1, [])


def test_a_revoked_app_is_sent_nothing(customer, receiver, services):
    webhook = customer.subscribe((target := receiver()).url)
    table = customer.play()
    sent = target.items(table.game["version"])
    apps.revoke(services, customer.id)
    refused(customer.api.get("/v1/webhooks", customer.key), "unauthorized")
    table.step()
    wait_until(lambda: not jobs(services, webhook), what="the events to be passed over")
    assert len(target.seen) == len(sent)


def test_stuck_receivers_hold_up_neither_play_nor_others(customer, receiver):
    stuck, healthy = [receiver(lambda _: SILENCE), receiver(lambda _: Drip())], receiver()
    webhooks = [customer.subscribe(target.url) for target in (*stuck, healthy)]
    while len({keys.shard_of(item["game_id"]) for item in customer.feed()}) <= SHARE + 2:
        customer.play()
    expected = customer.feed()
    assert healthy.items(len(expected)) == expected
    for target, webhook in zip(stuck, webhooks, strict=False):
        wait_until(lambda target=target: len(target.seen) >= SHARE)
        # Each attempt that is over has made room for one more.
        under_way = len(target.seen) - len(customer.get(f"/{webhook['id']}/deliveries")["items"])
        assert under_way <= SHARE


def test_a_hundred_stuck_receivers_leave_room_for_another():
    slots = Slots()
    with ExitStack() as held:
        waits = [held.enter_context(slots.take(f"wh{n}")) for n in range(100) for _ in range(20)]
        assert waits[:20].count(0) == SHARE
        assert waits.count(0) < SLOTS
        assert held.enter_context(slots.take("healthy")) == 0
    with slots.take("wh0") as wait:
        assert wait == 0


@pytest.mark.usefixtures("quick_retries")
def test_deleting_a_dead_webhook_leaves_no_job(customer, receiver, services, monkeypatch):
    monkeypatch.setattr(schedule, "FAILURES_BEFORE_BACKOFF", 4)
    webhook = customer.subscribe(receiver(lambda _: 503).url)
    customer.play(5)
    wait_for_backoff(services, webhook)
    customer.delete(webhook)
    wait_until(
        lambda: not jobs(services, webhook) and not DeliveryStore(services).backlogs().total()
    )


def test_an_event_that_comes_as_a_cursor_rests_is_not_left_behind(
    own_redis, without_loops, receiver, intercept
):
    api = without_loops(own_redis, webhook_allow=(ip_network("127.0.0.1"),))
    customer, services = Customer(api, own_redis.url), api.services
    webhook = customer.subscribe((target := receiver()).url)
    table, call_many = customer.play(), services.database.call_many
    job = deliveries.DeliveryCursor(keys.shard_of(table.id), customer.id, webhook["id"]).job
    news = []

    def play_after_the_last_look(commands):
        replies = call_many(commands)
        if commands and commands[-1][0] == "XRANGE" and not replies[-1] and not news:
            news.extend(table.step())
        return replies

    intercept(services.database, "call_many", play_after_the_last_look)
    wait_until(lambda: delivery.Dispatcher(services).attend(job) or not jobs(services, webhook))
    assert news
    assert [sent.item for sent in target.seen] == customer.feed()


def test_a_worker_that_lost_its_cursor_does_not_offer_it_again(customer, receiver, services):
    def overtake(sent):
        cursor = deliveries.DeliveryCursor(
            keys.shard_of(sent.item["game_id"]), customer.id, webhook["id"]
        )
        [entry] = feed.read_shard(services.database, cursor.shard, customer.id, feed.EntryId(0), 1)
        DeliveryStore(services).advance(
            cursor, DeliveryStore(services).position(cursor), entry.id, 1
        )
        DeliveryStore(services).put_off(cursor.job, HOUR_MS)
        return 200

    webhook = customer.subscribe(receiver(overtake).url)
    customer.play()
    assert len(customer.attempts(webhook)) == 1
    [(_, due)] = jobs(services, webhook)
    assert due > services.database.now()


def test_an_event_of_a_newer_format_is_left_for_a_newer_worker(customer, receiver, services):
    cursor = deliveries.DeliveryCursor(0, customer.id, customer.subscribe(receiver().url)["id"])
    services.database.call("XADD", feed.stream_key(0, customer.id), "*", codec.FORMAT + 1, "?")
    with pytest.raises(NewerFormat):
        delivery.Dispatcher(services).attend(Job(0, cursor.name))
    assert DeliveryStore(services).position(cursor) == feed.EntryId(0)


def test_long_metadata_is_in_every_delivery(customer, receiver):
    listening, metadata = receiver(), {"notes": "x" * 500}
    customer.subscribe(listening.url)
    table = customer.play(metadata=metadata)
    wait_until(lambda: len(listening.seen) >= table.game["version"], what="the deliveries")
    assert all(sent.item["metadata"] == metadata for sent in listening.seen)
