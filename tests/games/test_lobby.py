from datetime import UTC, datetime

import pytest

from tests.support.client import ok, refused
from tests.support.records import BOT, OPEN
from tests.support.stored import data_keys
from tests.support.waiting import wait_until


@pytest.fixture
def alone(make_api, own_redis):
    """A service whose lobby holds only this test's games."""
    return make_api(redis_url=own_redis.url)


def listed(api, **body):
    return api.create(**{"seats": [{}, OPEN], "listed": True} | body)


def lobby(api, **params):
    return ok(api.get("/v1/lobby", **params))


def ids(games):
    return [game["id"] for game in games]


def days_left(game):
    left = datetime.fromisoformat(game["expires_at"]) - datetime.now(UTC)
    return round(left.total_seconds() / 86_400)


def test_pages_hold_each_game_once_newest_first_while_the_lobby_changes(alone):
    alone.create(seats=[{}, OPEN])
    games = [listed(alone).game for _ in range(55)]
    whole = lobby(alone, limit=200)
    assert sorted(ids(whole["items"])) == sorted(ids(games))
    assert [g["created_at"] for g in whole["items"]] == [g["created_at"] for g in games[::-1]]
    assert (len(lobby(alone)["items"]), whole.get("next_cursor")) == (50, None)

    page = lobby(alone, limit=11)
    seen = page["items"]
    while "next_cursor" in page:
        listed(alone)
        ok(alone.join(seen[-1]["join_code"]))
        page = lobby(alone, limit=11, cursor=page["next_cursor"])
        assert len(page["items"]) == 11
        seen += page["items"]
    assert seen == whole["items"]


def test_the_lobby_shows_the_code_and_nothing_private(alone):
    table = listed(alone, seats=[{"external_id": "private"}, OPEN], metadata={"a": "private"})
    expected = {"items": [table.fetch() | {"join_code": table.created["join_code"]}]}
    assert lobby(alone) == expected
    assert "private" not in str(expected)


@pytest.mark.parametrize("params", [{"cursor": "é"}, {"cursor": "MTIz"}, {"limit": 201}])
def test_a_bad_page_is_refused(api, params):
    refused(api.get("/v1/lobby", **params), "invalid_request")


def test_a_game_that_stops_waiting_leaves_no_entry_and_will_expire(alone, own_redis):
    filled, started, aborted, deleted = tables = [listed(alone) for _ in range(4)]
    assert sorted(ids(lobby(alone)["items"])) == sorted(table.id for table in tables)
    filled.join()
    started.act("start", started.host, open_seats="bots")
    aborted.act("abort", aborted.host)
    assert alone.request("DELETE", deleted.path, deleted.host).status_code == 204
    redis = own_redis.client
    assert (lobby(alone), redis.keys("*:lobby")) == ({"items": []}, [])
    timers = redis.keys("*:timers")
    timed = {member.decode() for key in timers for member in redis.zrange(key, 0, -1)}
    assert timed == {filled.id, started.id}
    assert {key for key in data_keys(own_redis) if redis.ttl(key) < 0} == set(timers)


def test_an_expired_game_leaves_nothing_behind(make_api, own_redis):
    api = make_api(redis_url=own_redis.url, short_game_ttl_seconds=1)
    table = listed(api)
    wait_until(lambda: not data_keys(own_redis), what="an empty Redis")
    assert lobby(api) == {"items": []}
    refused(api.join(table.created["join_code"]), "not_found")


def test_only_a_listed_game_has_a_clock_unasked(api):
    clock = {"seconds": 60, "max_timeouts": 3, "then": "resign", "max_total_timeouts": 9}
    assert listed(api).game["clock"] == clock
    assert listed(api, clock={"seconds": 900}).game["clock"]["seconds"] == 900
    unlisted = api.create().game
    assert ("clock" in unlisted, "deadline" in unlisted["turn"]) == (False, False)


def test_the_host_cannot_end_a_listed_game_in_play(api):
    table = listed(api)
    table.join()
    refused(table.send("abort", table.host), "forbidden")
    refused(api.request("DELETE", table.path, table.host), "forbidden")
    table.act("resign")
    assert api.request("DELETE", table.path, table.host).status_code == 204


def test_waiting_test_and_all_bot_games_last_a_day_and_others_thirty(api):
    table = api.create(seats=[{}, OPEN])
    assert (days_left(table.game), days_left(table.join()["game"])) == (1, 30)
    assert days_left(api.create(seats=[{}, BOT]).game) == 30
    assert days_left(api.create(test={}).game) == 1
    assert days_left(api.create(seats=[BOT, BOT], rules={"pieces": 1}).game) == 1
