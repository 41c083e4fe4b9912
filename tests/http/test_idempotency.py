"""One key has one effect, and requests that change nothing leave next to nothing."""

from uuid import uuid4

import pytest

from ludo.store.transaction import IDLE_RECEIPTS_A_DAY
from tests.support.client import new_app, ok, refused
from tests.support.racing import race
from tests.support.stored import game_key

OPEN = [{"kind": "open"}] * 4


@pytest.mark.parametrize("what", ["join", "search", "sign-in"])
def test_one_key_with_several_bodies_at_once_takes_effect_once(api, redis_server, what):
    _, app_key = new_app(redis_server.url)
    path, body = {
        "join": (
            "games/join",
            lambda: {"join_code": api.create(app_key, seats=OPEN).game["join_code"]},
        ),
        "search": ("matchmaking", lambda: {"seat_count": 2, "pool": str(uuid4())}),
        "sign-in": ("players", lambda: {"external_id": str(uuid4())}),
    }[what]

    def send_at_once(key, bodies):
        return race(len(bodies), lambda n: api.post(f"/v1/{path}", bodies[n], app_key, key))

    for attempt in range(5):
        replies = send_at_once(str(attempt), [body() for _ in range(4)])
        codes = sorted(reply.json().get("code", "") for reply in replies)
        assert codes == ["", *["idempotency_key_reused"] * 3]


def test_a_key_that_was_refused_however_often_can_be_used_for_another_body(api):
    key, code = str(uuid4()), api.create(seats=OPEN).created["join_code"]
    for reply in race(4, lambda _: api.join("AAAAAAAA", key=key)):
        refused(reply, "not_found")
    ok(api.join(code, key=key))


def test_a_refused_repeat_does_not_free_a_key_that_has_taken_effect(api):
    key, (table, other) = str(uuid4()), (api.create(seats=OPEN) for _ in range(2))
    table.join(key=key)
    api.request("DELETE", table.path, table.host)
    refused(api.join(table.created["join_code"], key=key), "not_found")
    refused(api.join(other.created["join_code"], key=key), "idempotency_key_reused")


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("resume", {"color": "red"}),
        ("test/dice", {"dice": []}),
        ("test/clock", {"advance_seconds": 0}),
    ],
)
def test_requests_that_change_nothing_write_only_a_few_receipts(make_api, own_redis, action, body):
    table = make_api(redis_url=own_redis.url).create(test={"manual_clock": True})
    stored = own_redis.client.dump(game_key(table.id))
    for number in range(IDLE_RECEIPTS_A_DAY + 10):
        assert table.act(action, table.host, key=str(number), **body) == []
    assert len(own_redis.client.keys("*receipt*")) == IDLE_RECEIPTS_A_DAY
    assert own_redis.client.dump(game_key(table.id)) == stored
    assert table.send(action, table.host, key="0", **body).headers["Idempotent-Replayed"] == "true"

    def has_published():
        servers = getattr(own_redis, "servers", [own_redis])
        return any("cmdstat_spublish" in s.client.info("commandstats") for s in servers)

    assert not has_published()
    table.roll()
    assert has_published()
