"""The page, when replies, streams and events are lost."""

from uuid import UUID

import pytest
from playwright.sync_api import expect

from tests.support.client import Api, types
from tests.support.redis_server import RedisServer, free_port
from tests.support.service import Service
from tests.web.visitor import HOST

DUEL = {"seats": [{"name": "Asha"}, {"name": "Ben"}], "test": {"dice": [1, 2, 3, 4]}}


def lose_replies(visitor, pattern, times=None):
    """The service gets these requests, and the page no answer. Returns the replies as they come."""
    lost = []

    def lose(route):
        lost.append(route.fetch(url=route.request.url.replace(HOST, "127.0.0.1")).json())
        route.abort()

    visitor.expects_failed_requests = True
    visitor.page.route(pattern, lose, times=times)
    return lost


def test_a_lost_reply_is_retried_with_its_key_and_has_one_effect(visit, live):
    table = live.create(**DUEL)
    asha = visit().sit(table, "red")
    assert asha.page.evaluate("typeof crypto.randomUUID") == "undefined"
    sent = []
    asha.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    lose_replies(asha, "**/roll", times=1)
    with asha.page.expect_response("**/roll") as retried:
        asha.click("Roll")

    first, second = (request.headers["idempotency-key"] for request in sent)
    assert first == second
    assert UUID(first).version == 4
    assert sent[1].post_data_json == {"expected_version": table.game["version"]}
    assert retried.value.headers["idempotent-replayed"] == "true"
    assert types(table.events()).count("rolled") == 1
    asha.sees("h1", "Ben")
    assert asha.log.count("Asha rolled 1") == 1


def test_a_reload_recovers_the_game_of_a_lost_reply(visit):
    host = visit().open()
    lost = lose_replies(host, "**/v1/games")
    host.click("Invite a friend")
    host.sees("#connection", "Offline")
    host.page.context.set_offline(True)
    host.page.unroute_all(behavior="wait")
    host.page.goto("about:blank")
    host.page.context.set_offline(False)
    host.open()
    assert host.game_path == f"/v1/games/{lost[0]['game']['id']}"
    expect(host.button("Start with bots")).to_be_visible()


def test_a_late_reply_does_not_swallow_the_next_action_nor_a_double_click_repeat_it(visit, live):
    table = live.create(**DUEL)
    both = visit().sit(table, "red", "yellow")
    held = []

    def hold(route):
        held.append((route, route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"))))

    both.page.route("**/roll", hold, times=1)
    both.click("Roll")
    both.sees("h1", "Ben")  # from the stream
    both.button("Roll").dblclick()
    assert both.page.evaluate("JSON.parse(sessionStorage['ludo.outbox']).length") == 2
    ((route, response),) = held
    route.fulfill(response=response)
    both.sees(".log", "Ben rolled 2")


def test_a_stale_board_is_not_acted_on(visit, live):
    table = live.create(**DUEL)
    asha = visit()
    asha.expects_failed_requests = True
    asha.page.route("**/stream?*", lambda route: route.abort())
    asha.sit(table, "red")
    table.roll()
    table.roll()
    asha.click("Roll")
    stale = table.send("roll", expected_version=3).json()
    asha.sees("[role=alert]", stale["detail"])
    asha.page.unroute_all()
    asha.sees_version(table.game["version"])
    assert types(table.events()).count("rolled") == 2


@pytest.fixture
def snapshot_redis(tmp_path):
    """Comes back from a restart with what it had at its last SAVE."""
    with RedisServer(tmp_path) as server:
        yield server


def test_a_dropped_stream_recovers_even_if_the_game_has_gone_back(visit, snapshot_redis, make_api):
    redis = snapshot_redis
    arguments = ("--redis-url", redis.url, "--port", str(free_port()))
    table = make_api(redis_url=redis.url).create(**DUEL)
    with Service(*arguments) as service:
        asha = visit(service.url).sit(table, "red")
        asha.expects_failed_requests = True
        table.roll()
        asha.sees_version(table.game["version"])
    asha.sees("#connection", "Offline")
    saved = table.game
    redis.client.save()
    table.roll()

    with Service(*arguments) as service:
        asha.page.evaluate("dispatchEvent(new Event('online'))")  # cuts its backoff short
        asha.sees_version(table.game["version"])
        expect(asha.page.locator("#connection")).to_be_empty()
        rolls = [line for line in asha.log if "rolled" in line]
        assert rolls == ["Asha rolled 1", "Ben rolled 2"]

        redis.kill()
        redis.start()
        asha.sees_version(saved["version"])
        assert "Ben rolled 2" not in asha.log
        table.api, table.game = Api(service.url), saved
        table.roll()
        asha.sees(".log", "Ben rolled 2")
        asha.sees("h1", "Your turn")
