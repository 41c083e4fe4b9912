"""Receivers that refuse some events, or all, or ask for a pause."""

import random
from collections import Counter

import pytest

from ludo.feed import storage as feed
from ludo.store import keys
from ludo.store.queues import Job
from ludo.webhooks import delivery, schedule, storage
from ludo.webhooks.http_client import Reply
from ludo.webhooks.storage import DeliveryStore
from tests.support.waiting import wait_until
from tests.webhooks.helpers import (
    age_events,
    hurry,
    jobs,
    retries,
    wait_for_backoff,
    wait_until_put_off,
)

HOUR_MS = 3600 * 1000
SHARD = 7
FAILURES = 8


@pytest.fixture
def one_shard(monkeypatch):
    new_id = keys.new_id
    monkeypatch.setattr(keys, "shard_for", lambda _: SHARD)
    monkeypatch.setattr(keys, "new_id", lambda kind, _: new_id(kind, SHARD))


@pytest.fixture
def delays(monkeypatch):
    """A webhook soon backs off, and nothing falls due by itself until a test lowers a delay."""
    delays = {"retry": HOUR_MS, "probe": HOUR_MS}
    monkeypatch.setattr("ludo.store.chance._SYSTEM", random.Random(1))
    monkeypatch.setattr(schedule, "FAILURES_BEFORE_BACKOFF", FAILURES)
    monkeypatch.setattr(schedule, "retry_delay_ms", lambda *_: delays["retry"])
    monkeypatch.setattr(schedule, "probe_delay_ms", lambda *_: delays["probe"])
    return delays


def probe_now(services, webhook):
    wait_until_put_off(services, webhook)
    services.database.call("DEL", storage.probe_key(webhook["id"]))
    hurry(services, webhook)


def seqs_of(table, target):
    return {sent.item["seq"] for sent in target.accepted[:] if sent.item["game_id"] == table.id}


@pytest.mark.usefixtures("one_shard")
@pytest.mark.parametrize("later_steps", [0, 10])
def test_a_refused_game_holds_up_no_other_and_nothing_is_lost(
    later_steps, customer, receiver, services, delays
):
    target = receiver(lambda _: 500)
    webhook = customer.subscribe(target.url)
    bad, good = customer.play(30), customer.play(3)
    for _ in range(later_steps):
        bad.step()
    wait_for_backoff(services, webhook)
    wait_until_put_off(services, webhook)
    target.answer = lambda sent: 500 if sent.item["game_id"] == bad.id else 200
    delays["probe"] = 1
    probe_now(services, webhook)
    wait_until(lambda: len(seqs_of(good, target)) == good.game["version"], 30)

    delays["probe"] = HOUR_MS
    wait_until_put_off(services, webhook)
    target.answer, delays["retry"] = lambda _: 200, 20
    delays["probe"] = 20
    probe_now(services, webhook)
    assert target.items(bad.game["version"] + good.game["version"]) == customer.feed()
    wait_until(lambda: not jobs(services, webhook), 30)


@pytest.mark.usefixtures("one_shard")
def test_a_refused_type_holds_up_no_other(customer, receiver, services, delays):
    delays["probe"] = 20
    target = receiver(lambda sent: 500 if sent.item["type"] == "game_created" else 200)
    webhook = customer.subscribe(target.url, event_types=["game_created", "rolled"])
    for _ in range(3 * FAILURES):
        customer.play()
    table = customer.play(1)
    assert [(item["game_id"], item["type"]) for item in target.items(1)] == [(table.id, "rolled")]
    wait_until(lambda: len(retries(services, webhook)) == 3 * FAILURES + 1, 30)


def test_a_dead_receiver_costs_no_more_as_games_go_on_and_loses_nothing(
    customer, receiver, services, delays
):
    dead = receiver(lambda _: 500)
    webhook = customer.subscribe(dead.url)
    customer.play(10)
    wait_for_backoff(services, webhook)
    for _ in range(20):
        customer.play(1)
    wait_until_put_off(services, webhook)
    assert len(dead.seen) - 1 == len(retries(services, webhook)) == FAILURES
    assert DeliveryStore(services).backlogs().total() == len(customer.feed())

    probe_now(services, webhook)  # one of all its jobs is the probe
    wait_until_put_off(services, webhook)
    assert len(dead.seen) - 2 == len(retries(services, webhook)) == FAILURES

    dead.answer, delays["probe"] = lambda _: 200, 20
    probe_now(services, webhook)
    assert dead.items(len(customer.feed())) == customer.feed()
    wait_until(
        lambda: not jobs(services, webhook) and not DeliveryStore(services).backlogs().total(), 30
    )


@pytest.mark.usefixtures("one_shard")
def test_retries_beyond_the_bound_are_dropped_only_while_other_events_are_accepted(
    customer, receiver, services, delays, monkeypatch
):
    monkeypatch.setattr(schedule, "FAILURES_BEFORE_BACKOFF", 100)
    monkeypatch.setattr(schedule, "MOST_RETRIES", 0)
    monkeypatch.setattr(schedule, "MOST_REFUSALS", 2)
    monkeypatch.setattr(storage, "ACCEPTING_MS", HOUR_MS)
    target = receiver(lambda _: 500)
    webhook = customer.subscribe(target.url, event_types=["game_created"])

    def retry_all():
        wait_until_put_off(services, webhook)
        hurry(services, webhook)
        wait_until_put_off(services, webhook)
        return len(retries(services, webhook))

    bad = customer.play()
    assert [retry_all() for _ in range(3)] == [1, 1, 1]
    target.answer = lambda sent: 500 if sent.item["game_id"] == bad.id else 200
    customer.play()
    assert retry_all() == 1
    monkeypatch.setattr(schedule, "MOST_RETRIES", 1)
    assert retry_all() == 1
    monkeypatch.setattr(schedule, "MOST_RETRIES", 0)
    assert retry_all() == DeliveryStore(services).backlogs().total() == 0


def test_an_event_has_one_id_for_each_url_and_on_every_attempt(customer, receiver):
    twice, other = receiver(), receiver(lambda sent: 500 if sent.attempt == 1 else 200)
    for target in (twice, twice, other):
        customer.subscribe(target.url)
    count = customer.play(2).game["version"] + customer.play(2).game["version"]
    assert other.items(count) == customer.feed()
    wait_until(lambda: len(twice.seen) == 2 * count)
    assert list(Counter((sent.id, sent.body) for sent in twice.seen).values()) == [2] * count
    assert len({sent.id for sent in (*twice.seen, *other.seen)}) == 2 * count


@pytest.mark.usefixtures("one_shard", "delays")
def test_unsent_events_end_when_they_leave_the_feed(customer, receiver, services, monkeypatch):
    webhook = customer.subscribe((dead := receiver(lambda _: 500)).url)
    table = customer.play(10)
    wait_for_backoff(services, webhook)
    wait_until_put_off(services, webhook)
    services.database.call("XTRIM", feed.stream_key(SHARD, customer.id), "MAXLEN", 2)
    assert DeliveryStore(services).backlogs().total() == FAILURES + 2 < table.game["version"]
    sent = len(dead.seen)
    age_events(monkeypatch, services, 25 * HOUR_MS)
    hurry(services, webhook)
    wait_until(lambda: not jobs(services, webhook), 30)
    assert (len(dead.seen), DeliveryStore(services).backlogs().total()) == (sent, 0)


@pytest.mark.parametrize(
    "head", [b"429 -\r\nRetry-After: 600", b"503 -\r\nretry-after: 600", b"429 -"]
)
def test_a_pause_holds_for_every_shard_and_worker(head, customer, receiver, services, monkeypatch):
    monkeypatch.setattr(schedule, "retry_delay_ms", lambda *_: HOUR_MS)
    busy = receiver(lambda _: b"HTTP/1.1 %s\r\nContent-Length: 0\r\n\r\n" % head)
    webhook = customer.subscribe(busy.url)
    customer.play()
    customer.attempts(webhook)
    for _ in range(4):
        table = customer.play()
    other_worker = delivery.Dispatcher(services)
    other_worker.attend(Job(keys.shard_of(table.id), f"{customer.id} {webhook['id']}"))
    DeliveryStore(services).pause(webhook["id"], 1)
    hurry(services, webhook)
    wait_until_put_off(services, webhook)
    assert len(busy.seen) == 1

    busy.answer = lambda _: 200
    services.database.call("DEL", storage.pause_key(webhook["id"]))
    hurry(services, webhook)
    assert busy.items(len(customer.feed())) == customer.feed()


@pytest.mark.parametrize(
    ("status", "retry_after", "expected"),
    [
        (429, " 7 ", 7000),
        (503, "Thu, 01 Jan 1970 00:02:00 GMT", 110_000),
        (503, "Thursday, 01-Jan-70 00:02:00 GMT", 110_000),
        (503, "Thu Jan  1 00:02:00 1970", 110_000),
        (503, "Fri, 31 Dec 9999 23:59:59 GMT", HOUR_MS),
        pytest.param(429, "9" * 5000, HOUR_MS, id="huge"),
        *((429, text, 123) for text in ("", "0", "-5", "soon", "²", "Thu Jan  1 00:00:01 1970")),
        (503, "", 0),
        (500, "7", 0),
        (200, "7", 0),
    ],
)
def test_the_length_of_a_pause(status, retry_after, expected, monkeypatch):
    monkeypatch.setattr(schedule, "retry_delay_ms", lambda *_: 123)
    assert schedule.pause_ms(Reply(status, retry_after), 1, 10_000, random.Random(1)) == expected
