"""Receivers that refuse some events, or all, or ask for a pause."""

from collections import Counter

import pytest

from ludo.accounts.credentials import digest
from ludo.store import keys
from ludo.store.queues import Job
from ludo.webhooks import delivery, holding, schedule
from ludo.webhooks.http_client import Reply
from tests.support.waiting import wait_until
from tests.webhooks.helpers import jobs, retries, wait_for_cursors

HOUR_MS = 3600 * 1000
SHARD = 7


@pytest.fixture
def one_shard(monkeypatch):
    """All games are on it, and no retry or probe falls due by itself."""
    new_game_id = keys.new_game_id
    monkeypatch.setattr(keys, "shard_for", lambda _: SHARD)
    monkeypatch.setattr(keys, "new_game_id", lambda _: new_game_id(SHARD))
    monkeypatch.setattr(schedule, "retry_delay_ms", lambda _: HOUR_MS)
    monkeypatch.setattr(holding, "PROBE_MS", HOUR_MS)


def hurry(services, webhook):
    """Leaves held events to the retries, whose success may have a worker lease them at once."""
    spared = " held" if retries(services, webhook) else ()
    for name in [name for name, _ in jobs(services, webhook) if not name.endswith(spared)]:
        for shard in range(keys.SHARDS):
            services.database.call("ZADD", services.deliveries.queue.key(shard), "XX", 0, name)
    for shard in range(keys.SHARDS):
        services.deliveries.queue.hint(shard, 0)


def spans(services, webhook):
    return services.database.call("LLEN", keys.delivery_spans(SHARD, webhook["id"]))


def events_of(table, target):
    return sum(sent.item["game_id"] == table.id for sent in target.accepted[:])


@pytest.mark.usefixtures("one_shard")
def test_a_refused_game_holds_up_no_other_and_nothing_is_lost(customer, receiver, services):
    target = receiver(lambda sent: 500 if "bad" in sent.item.get("metadata", {}) else 200)
    webhook = customer.subscribe(target.url)
    bad = customer.play(50, metadata={"bad": "yes"})
    good = customer.play(3)
    wait_until(lambda: events_of(good, target) == good.game["version"])
    wait_for_cursors(services, webhook)
    target.answer = lambda _: 200
    hurry(services, webhook)
    assert target.items(bad.game["version"] + good.game["version"]) == customer.feed()
    wait_until(lambda: not jobs(services, webhook))
    assert set(Counter(sent.id for sent in target.accepted).values()) == {1}
    assert spans(services, webhook) == 0


@pytest.mark.usefixtures("one_shard")
def test_a_refused_type_holds_up_no_other(customer, receiver):
    target = receiver(lambda sent: 500 if sent.item["type"] == "game_created" else 200)
    customer.subscribe(target.url, event_types=["game_created", "rolled"])
    for _ in range(50):
        customer.play()
    table = customer.play(1)
    assert [(item["game_id"], item["type"]) for item in target.items(1)] == [(table.id, "rolled")]


@pytest.mark.usefixtures("one_shard")
def test_a_dead_receiver_costs_no_more_as_games_go_on(customer, receiver, services):
    dead = receiver(lambda _: 500)
    webhook = customer.subscribe(dead.url, event_types=["game_created"])
    for _ in range(60):
        customer.play(1)
    wait_for_cursors(services, webhook)
    assert len(dead.seen) == len(retries(services, webhook)) == holding.FAILURES_IN_A_ROW
    assert spans(services, webhook) == 1

    def as_if_long_ago():
        services.database.call("HSET", keys.delivery_failures(SHARD, webhook["id"]), "at", 0)

    as_if_long_ago()
    customer.play()
    wait_for_cursors(services, webhook)
    assert len(dead.seen) - 1 == len(retries(services, webhook)) == holding.FAILURES_IN_A_ROW
    assert spans(services, webhook) == 1

    dead.answer = lambda _: 200
    as_if_long_ago()
    customer.play()
    dead.items(62 - holding.FAILURES_IN_A_ROW)  # all that were held, with no retry due


@pytest.mark.usefixtures("one_shard")
def test_a_refused_game_holds_up_no_event_that_an_outage_held(
    customer, receiver, services, monkeypatch
):
    monkeypatch.setattr(holding, "FAILURES_IN_A_ROW", 4)
    target = receiver(lambda _: 500)
    webhook = customer.subscribe(target.url)
    bad, good = customer.play(40), customer.play(10)
    wait_for_cursors(services, webhook)
    target.answer = lambda sent: 500 if sent.item["game_id"] == bad.id else 200
    hurry(services, webhook)
    assert {item["game_id"] for item in target.items(good.game["version"])} == {good.id}


def test_an_event_has_one_id_for_each_url_and_on_every_attempt(customer, receiver):
    twice, other = receiver(), receiver(lambda sent: 500 if sent.attempt == 1 else 200)
    for target in (twice, twice, other):
        customer.subscribe(target.url)
    count = customer.play(2).game["version"] + customer.play(2).game["version"]
    assert other.items(count) == customer.feed()
    wait_until(lambda: len(twice.seen) == 2 * count)
    assert list(Counter((sent.id, sent.body) for sent in twice.seen).values()) == [2] * count
    assert len({sent.id for sent in (*twice.seen, *other.seen)}) == 2 * count


@pytest.mark.usefixtures("one_shard")
def test_held_events_are_probed_in_turn_until_one_succeeds(
    customer, receiver, services, monkeypatch
):
    monkeypatch.setattr(holding, "FAILURES_IN_A_ROW", 2)
    target = receiver(lambda sent: 500)
    webhook = customer.subscribe(target.url, event_types=["rolled"])
    table = customer.play(12)
    wait_for_cursors(services, webhook)
    *_, last = (event["seq"] for event in table.events() if event["type"] == "rolled")
    assert len(target.seen) == 2
    target.answer = lambda sent: 200 if sent.item["seq"] == last else 500
    monkeypatch.setattr(holding, "PROBE_MS", 10)
    held = f"{customer.id} {webhook['id']} held"
    services.database.call("ZADD", services.deliveries.queue.key(SHARD), "XX", 0, held)
    services.deliveries.queue.hint(SHARD, 0)
    assert [item["seq"] for item in target.items(1)] == [last]


@pytest.mark.usefixtures("one_shard")
def test_a_retry_of_release_1_0_0_keeps_its_id_when_it_fails_again(customer, receiver, services):
    customer.play()
    [[entry, _]] = services.database.call(
        "XRANGE", keys.feed(SHARD, customer.id), "-", "+", "COUNT", 1
    )
    webhook = customer.subscribe((target := receiver(lambda _: 500)).url)
    name = f"{customer.id} {webhook['id']} {entry.decode()} 1"
    services.database.call("ZADD", services.deliveries.queue.key(SHARD), 0, name)
    services.deliveries.queue.hint(SHARD, 0)
    customer.attempts(webhook)
    hurry(services, webhook)
    assert [attempt["attempt"] for attempt in customer.attempts(webhook, 2)] == [3, 2]
    first_id = "msg_" + digest(f"{webhook['id']} {SHARD} {entry.decode()}").hex()
    assert {sent.id for sent in target.seen} == {first_id}


@pytest.mark.usefixtures("one_shard")
def test_held_events_end_when_they_leave_the_feed(customer, receiver, services, monkeypatch):
    webhook = customer.subscribe((dead := receiver(lambda _: 500)).url)
    customer.play(30)
    wait_for_cursors(services, webhook)
    assert spans(services, webhook)
    sent, now = len(dead.seen), services.database.now
    monkeypatch.setattr(services.database, "now", lambda: now() + 25 * HOUR_MS)
    hurry(services, webhook)
    wait_until(lambda: not any(" retry " in name for name, _ in jobs(services, webhook)))
    hurry(services, webhook)
    wait_until(lambda: not jobs(services, webhook))
    assert (len(dead.seen), spans(services, webhook)) == (sent, 0)


@pytest.mark.parametrize(
    "head", [b"429 -\r\nRetry-After: 600", b"503 -\r\nretry-after: 600", b"429 -"]
)
def test_a_pause_holds_for_every_shard_and_worker(head, customer, receiver, services, monkeypatch):
    monkeypatch.setattr(schedule, "retry_delay_ms", lambda _: HOUR_MS)
    busy = receiver(lambda _: b"HTTP/1.1 %s\r\nContent-Length: 0\r\n\r\n" % head)
    webhook = customer.subscribe(busy.url)
    customer.play()
    customer.attempts(webhook)
    for _ in range(4):
        table = customer.play()
    other_worker = delivery.Dispatcher(services)
    other_worker.attend(Job(keys.shard_of(table.id), f"{customer.id} {webhook['id']}"))
    services.deliveries.pause(webhook["id"], 1)
    hurry(services, webhook)
    later = services.database.now() + 20_000
    wait_until(lambda: all(due > later for _, due in jobs(services, webhook)))
    assert len(busy.seen) == 1

    busy.answer = lambda _: 200
    services.database.call("DEL", keys.delivery_pause(webhook["id"]))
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
    monkeypatch.setattr(schedule, "retry_delay_ms", lambda _: 123)
    assert schedule.pause_ms(Reply(status, retry_after), 1, now=10_000) == expected
