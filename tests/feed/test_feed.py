from concurrent.futures import ThreadPoolExecutor

import pytest

from ludo.feed import storage as stored
from ludo.feed import usecases as feed
from tests.support.client import new_app, ok, refused, types
from tests.support.waiting import wait_until

OWN_FIELDS = {
    "game_id",
    "metadata",
    "external_id",
    "player_id",
    "is_test",
    "created_by",
    "deadline",
    "results",
    "seats",
    "your_turn",
}


@pytest.fixture
def key(redis_server):
    return new_app(redis_server.url)[1]


def page(api, key, **query):
    return ok(api.get("/v1/events", key, **query))


def drain(api, key, **query):
    items = []
    while True:
        last = page(api, key, **query)
        items, query["cursor"] = items + last["items"], last["next_cursor"]
        if not last["has_more"]:
            return items, last["next_cursor"]


def log_of(items, game_id):
    own = (item for item in items if item["game_id"] == game_id)
    return [
        {
            k: v
            for k, v in item.items()
            if k not in OWN_FIELDS and (k, item["type"]) != ("kind", "turn_started")
        }
        for item in own
    ]


def played(api, key, steps, seed="feed"):
    table = api.create(key, seats=2, test={"seed": seed})
    for _ in range(steps):
        table.step()
    return table


def services_of(api):
    return api.http._transport.app.extensions["ludo"]


def test_it_equals_the_logs_with_two_writers_and_a_reader_that_resumes(two_services, key):
    items, query = [], {"limit": 7}
    with ThreadPoolExecutor(4) as pool:
        games = [pool.submit(played, two_services[n % 2], key, 15, f"s{n}") for n in range(10)]
        while not all(game.done() for game in games):
            last = page(two_services[len(items) % 2], key, wait=1, **query)
            items, query["cursor"] = items + last["items"], last["next_cursor"]
    tables = [game.result() for game in games]
    tables[0].step()  # while the reader is away
    items += drain(two_services[1], key, **query)[0]
    logs = {table.id: table.events() for table in tables}
    assert {game_id: log_of(items, game_id) for game_id in logs} == logs
    assert len(items) == sum(map(len, logs.values()))


@pytest.mark.parametrize("limit", [1, 5, 200])
def test_pages_are_full_until_the_last(api, key, limit):
    log = (table := played(api, key, 12)).events()
    first = page(api, key, limit=limit)
    assert (len(first["items"]), first["has_more"]) == (min(limit, len(log)), limit < len(log))
    assert log_of(drain(api, key, limit=limit)[0], table.id) == log


def test_now_passes_over_the_past_and_a_cursor_can_be_used_again(api, key):
    assert page(api, key)["next_cursor"]
    table = played(api, key, 2)
    now = page(api, key, cursor="now")
    assert (now["items"], now["has_more"]) == ([], False)
    news = table.step()
    for _ in range(2):
        assert log_of(page(api, key, cursor=now["next_cursor"])["items"], table.id) == news


def test_a_wait_ends_with_the_first_wanted_event(api, key, monkeypatch):
    monkeypatch.setattr(feed, "RECHECK_SECONDS", 60)  # only a wake-up will do
    table, listeners = played(api, key, 0), services_of(api).listeners
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(page, api, key, cursor="now", wait=40, event_types="game_aborted")
        wait_until(lambda: any(listeners.held_by.values()))
        table.step()
        table.act("abort", key)
        assert types(waiting.result(20)["items"]) == ["game_aborted"]


def test_a_wait_that_runs_out_gives_a_cursor(api, key):
    empty = page(api, key, wait=1)
    table = played(api, key, 0)
    assert empty["items"] == []
    assert log_of(drain(api, key, cursor=empty["next_cursor"])[0], table.id) == table.events()


@pytest.mark.parametrize(
    "wanted", ["rolled,game_created", ["rolled", "game_created"], ["rolled,rolled", "game_created"]]
)
def test_types_come_with_commas_or_repeated(api, key, wanted):
    table = played(api, key, 6)
    expected = [e for e in table.events() if e["type"] in ("rolled", "game_created")]
    assert log_of(drain(api, key, event_types=wanted, limit=2)[0], table.id) == expected


def test_a_long_run_of_unwanted_events_takes_several_pages(api, key, monkeypatch):
    monkeypatch.setattr(feed, "MOST_SKIPPED", 5)
    played(api, key, 6).act("abort", key)
    first = page(api, key, event_types="game_aborted")
    assert (first["items"], first["has_more"]) == ([], True)
    assert types(drain(api, key, event_types="game_aborted")[0]) == ["game_aborted"]


@pytest.mark.parametrize(
    "query",
    [{"limit": 0}, {"limit": 201}, {"wait": 61}, {"event_types": "roled"}, {"cursor": "kQE"}],
    ids=str,
)
def test_a_bad_parameter_is_named(api, key, query):
    [error] = refused(api.get("/v1/events", key, **query), "invalid_request")["errors"]
    assert error["pointer"].startswith(f"#/{next(iter(query))}")


def test_a_cursor_expires_but_not_between_two_pages(make_api, key, monkeypatch):
    api = make_api()
    table, database = played(api, key, 3), services_of(api).database
    log, real_now, day = table.events(), database.now, 24 * 3600 * 1000
    start = real_now()

    monkeypatch.setattr(database, "now", lambda: start + day - 60_000)
    first = page(api, key, limit=1)
    monkeypatch.setattr(database, "now", lambda: start + day + 60_000)
    rest, caught_up = drain(api, key, cursor=first["next_cursor"])
    assert log_of(first["items"] + rest, table.id) == log
    assert page(api, key)["items"] == []

    monkeypatch.setattr(database, "now", lambda: start + day + stored.MARGIN_MS)
    refused(api.get("/v1/events", key, cursor=first["next_cursor"]), "cursor_expired")
    assert page(api, key, cursor=caught_up)["items"] == []


def test_apps_see_nothing_of_each_other(api, key, redis_server):
    other = new_app(redis_server.url)[1]
    mine, theirs, nobodys = played(api, key, 1), played(api, other, 1), played(api, None, 1)
    items, cursor = drain(api, key)
    assert {item["game_id"] for item in items} == {mine.id}
    assert {item["game_id"] for item in drain(api, other)[0]} == {theirs.id}
    refused(api.get("/v1/events", other, cursor=cursor), "invalid_request")
    refused(api.get("/v1/events"), "unauthorized")
    assert api.get("/v1/events", nobodys.host).status_code in (401, 403)


def test_items_say_whose_they_are(api, key):
    seats, metadata = [{"external_id": "a\n1"}, {"external_id": "ü"}], {"chat": "<b>"}
    table = api.create(key, seats=seats, metadata=metadata, test={"dice": [1, 1]})
    table.roll()
    table.roll()
    owners = {seat["color"]: seat["external_id"] for seat in table.fetch(key)["seats"]}
    items = drain(api, key)[0]
    assert [i["metadata"] for i in items] == [metadata] * table.game["version"]
    assert [i.get("external_id") for i in items] == [owners.get(i.get("color")) for i in items]
    assert {i.get("external_id") for i in items} == {None, "a\n1", "ü"}


def test_a_seat_that_is_left_names_who_left(api, key):
    table = api.create(key, seats=[{}, {"kind": "open"}, {"kind": "open"}])
    joined = table.join(token=key, external_id="leaver")
    table.act("resign", joined["seat_token"])
    [left] = drain(api, key, event_types="seat_left")[0]
    assert left["external_id"] == "leaver"


@pytest.mark.parametrize("ending", ["game_deleted", "game_expired"])
def test_a_game_that_goes_says_so_last(make_api, key, ending):
    api = make_api(short_game_ttl_seconds=1) if ending == "game_expired" else make_api()
    table = api.create(key, seats=2, metadata={"chat": "7"}, test={})
    if ending == "game_deleted":
        assert api.request("DELETE", table.path, key).status_code == 204
    [item] = page(api, key, wait=20, event_types=ending)["items"]
    assert (item["game_id"], item["metadata"]) == (table.id, {"chat": "7"})
    assert item["seq"] == table.game["version"] + 1
    assert drain(api, key)[0][-1] == item
    refused(api.get(table.path), "not_found")


def test_imported_history_is_left_out(api, key):
    table = api.import_(played(api, None, 8).record(), key)
    news = table.step(token=key)
    assert log_of(drain(api, key)[0], table.id) == news


def test_a_test_clock_ages_nothing_in_the_feed(api, key):
    table = api.create(key, seats=2, test={"seed": "feed", "manual_clock": True})
    for _ in range(70):  # enough that Redis would trim it
        table.step()
    for _ in range(2):
        table.advance(24 * 3600)
    table.step()
    assert log_of(drain(api, key)[0], table.id) == table.events()


def test_a_rematch_is_in_the_feed_before_the_event_that_names_it(api, redis_server):
    _, key = new_app(redis_server.url)
    table = api.create(key, seats=2)
    table.act("abort", key)
    rematch = table.rematch(table.tokens["red"])
    *_, created, named = ok(api.get("/v1/events", key))["items"]
    assert (created["game_id"], named["rematch_id"]) == (rematch.id, rematch.id)


def test_long_metadata_is_stored_once_and_shown_in_every_item(make_api, own_redis):
    api, (_, key) = make_api(redis_url=own_redis.url), new_app(own_redis.url)
    metadata = {f"key {number}": "\U0001f3b2" * 500 for number in range(20)}
    test = {"seed": "feed", "manual_clock": True}
    table = api.create(key, seats=[{"kind": "bot"}] * 2, metadata=metadata, test=test)
    table.advance(1)
    api.request("DELETE", table.path, key)
    assert table.game["version"] > 300
    assert (
        sum(own_redis.client.memory_usage(name, 0) for name in own_redis.client.scan_iter())
        < 150_000
    )
    items = ok(api.get("/v1/events", key, event_types="game_created,game_finished,game_deleted"))
    assert [item["metadata"] for item in items["items"]] == [metadata] * 3
