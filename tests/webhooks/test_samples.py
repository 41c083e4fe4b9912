import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from standardwebhooks import Webhook

from ludo.webhooks.slots import SHARE
from ludo.webhooks.storage import DeliveryStore
from tests.support.client import ok, refused
from tests.support.contract import SPEC, check_value
from tests.support.waiting import wait_until
from tests.webhooks.helpers import jobs


def sample(customer, webhook, key=None):
    return customer.api.post(f"/v1/webhooks/{webhook['id']}/test", token=customer.key, key=key)


@pytest.mark.parametrize(
    ("event_types", "sent"),
    [
        (None, "game_finished"),
        (["rolled", "turn_started"], "rolled"),
        (["game_expired"], "game_expired"),
        (["seat_left"], "game_finished"),
    ],
)
def test_a_sample_is_signed_marked_and_listed(customer, receiver, event_types, sent):
    webhook = customer.subscribe((hook := receiver()).url, event_types=event_types)
    attempt = ok(sample(customer, webhook))
    [delivery] = hook.seen
    message = Webhook(webhook["secret"]).verify(delivery.body, delivery.headers)
    check_value(message, SPEC["components"]["schemas"]["WebhookMessage"])
    assert (message["type"], message["data"]["is_test"]) == (sent, True)
    assert (attempt["id"], attempt["succeeded"], attempt["event_type"]) == (delivery.id, True, sent)
    assert customer.attempts(webhook) == [attempt]
    assert customer.feed() == []
    refused(customer.api.get(f"/v1/games/{attempt['game_id']}"), "not_found")


@pytest.mark.parametrize("status", [410, 429, 500])
def test_a_refused_sample_has_no_consequence(customer, receiver, services, status):
    webhook = customer.subscribe(receiver(lambda _: status).url)
    attempt = ok(sample(customer, webhook))
    assert (attempt["succeeded"], attempt["response_status"]) == (False, status)
    assert customer.get(f"/{webhook['id']}")["status"] == "enabled"
    assert jobs(services, webhook) == []
    assert DeliveryStore(services).pause_and_failures(webhook["id"]) == (0, 0)


def test_a_repeat_sends_nothing(customer, receiver):
    webhook = customer.subscribe((hook := receiver()).url)
    first, again, other = (sample(customer, webhook, key) for key in ("a", "a", "b"))
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (first.json(), "true")
    assert [delivery.id for delivery in hook.seen] == [first.json()["id"], other.json()["id"]]


def test_a_sample_goes_only_where_a_delivery_may(customer, receiver, make_api, services):
    webhook = customer.subscribe((hook := receiver()).url)
    customer.api = make_api(redis_url=services.settings.redis_url)  # which allows no loopback
    assert "not public" in ok(sample(customer, webhook))["error"]
    assert hook.seen == []


def test_a_disabled_webhook_gets_none(customer, receiver, services):
    webhook = customer.subscribe(receiver().url)
    customer.leave(services)
    assert "disabled" in refused(sample(customer, webhook), "invalid_request")["detail"]


def test_a_stuck_receiver_holds_only_so_many_connections(customer, receiver):
    release = threading.Event()
    webhook = customer.subscribe((hook := receiver(lambda _: release.wait(30) and 204)).url)
    with ThreadPoolExecutor(SHARE) as pool:
        waiting = [pool.submit(sample, customer, webhook, "0")]
        wait_until(lambda: hook.seen)
        overlapping = sample(customer, webhook, "0")
        waiting += [pool.submit(sample, customer, webhook) for _ in range(SHARE - 1)]
        wait_until(lambda: len(hook.seen) == SHARE)
        one_more = sample(customer, webhook)
        release.set()
    refused(overlapping, "rate_limited")
    refused(one_more, "rate_limited")
    assert all(ok(request.result())["succeeded"] for request in waiting)
