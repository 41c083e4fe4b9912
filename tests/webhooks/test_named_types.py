"""The types of item that come only to those who name them."""

import pytest

from ludo.feed.model import ON_REQUEST
from tests.support.client import ok, types
from tests.support.waiting import wait_until


def test_a_webhook_gets_them_only_if_it_names_them(customer, receiver):
    api, naming, usual = customer.api, receiver(), receiver()
    webhook = customer.subscribe(naming.url, event_types=list(ON_REQUEST))
    customer.subscribe(usual.url)
    path = f"/v1/players/{api.sign_in(customer.key, external_id='81')['id']}"
    for banned in (True, False):
        ok(api.patch(path, {"banned": banned}, customer.key))
    api.delete(path, customer.key)
    api.create(customer.key, seats=[{}, {"invited": True}])
    attempts = {each["event_type"]: each for each in customer.attempts(webhook, 4)}
    assert sorted(types(each.item for each in naming.seen)) == sorted(ON_REQUEST)
    assert [kind for kind, each in attempts.items() if "game_id" in each] == ["seat_invited"]
    deliveries = f"/v1/webhooks/{webhook['id']}/deliveries"
    assert len(set(api.ids(deliveries, customer.key, limit=1))) == 4
    wait_until(lambda: not ok(api.get("/v1/app/stats", customer.key))["webhook_backlog"])
    assert types(each.item for each in usual.seen) == ["game_created"]


@pytest.mark.parametrize("kind", ON_REQUEST)
def test_each_has_a_sample(customer, receiver, kind):
    webhook = customer.subscribe((server := receiver()).url, event_types=[kind])
    sent = ok(customer.api.post(f"/v1/webhooks/{webhook['id']}/test", {}, customer.key))
    [delivery] = server.seen
    assert (sent["succeeded"], delivery.item["type"], delivery.item["is_test"]) == (
        True,
        kind,
        True,
    )
