"""Streams and long polls while all is well."""

from contextlib import ExitStack

import pytest

from ludo.schemas.fields import MAX_WHOLE
from ludo.store import keys
from tests.support.client import ok, refused, types
from tests.support.games import BOT, await_end, await_subscribers, duel, long_poll, ms
from tests.support.stream import Stream


@pytest.fixture
def service(two_services):
    return two_services[0]


def test_a_stream_begins_at_last_event_id_else_after_else_now(service):
    table = duel(service)
    table.roll()
    log = table.events()
    for cursor, backlog in [
        ({}, []),
        ({"after": 0}, log),
        ({"after": len(log)}, []),
        ({"last_event_id": 2}, log[2:]),
        ({"after": 1, "last_event_id": 3}, log[3:]),
        ({"after": 3, "last_event_id": 0}, log),
    ]:
        with Stream(service, table.id, **cursor) as stream:
            assert stream.message() == {"game": table.fetch(), "events": backlog}
    assert "no-store" in stream.response.headers["Cache-Control"]
    assert stream.response.headers["X-Accel-Buffering"] == "no"


def test_a_backlog_comes_500_events_at_a_time(service):
    table = service.create(seats=[BOT] * 4, test={"seed": "backlog"})
    log = await_end(table)
    with Stream(service, table.id, after=0) as stream:
        *full, last = [len(message["events"]) for message in stream.until(len(log))]
    assert set(full) == {500}
    assert last <= 500
    assert stream.events == log
    page = ok(service.get(f"{table.path}/events", wait=60))
    assert (page["events"], page["has_more"]) == (log[:500], True)


def test_each_of_many_listeners_gets_an_actions_events_together(two_services, redis_server):
    table = two_services[0].create(seats=[{}, BOT, BOT, BOT], test={"seed": "many"})
    with ExitStack() as stack:
        streams = [stack.enter_context(Stream(two_services[n % 2], table.id)) for n in range(30)]
        assert all(stream.message()["events"] == [] for stream in streams)
        for _ in range(6):
            events = table.step()
            assert all(stream.message()["events"] == events for stream in streams)
            streams.pop().response.close()
    await_subscribers(redis_server, table, 0)


def test_a_name_stays_text_in_a_stream(service):
    name = "a\u2028\u2028data: <b>"
    table = service.create(seats=[{"name": name}, {}])
    with Stream(service, table.id) as stream:
        assert stream.message()["game"]["seats"][0]["name"] == name


@pytest.mark.parametrize("cursor", [100, MAX_WHOLE])
def test_a_cursor_ahead_of_the_game_recovers(service, cursor):
    table = duel(service)
    page = ok(service.get(f"{table.path}/events", after=cursor, wait=60))
    assert page == {"game": table.fetch(), "events": [], "has_more": False}
    with Stream(service, table.id, last_event_id=cursor) as stream:
        assert stream.message() == {"game": table.fetch(), "events": []}
        events = table.roll()
        assert stream.message()["events"] == events


def test_a_long_poll_with_no_news_answers_when_its_time_is_up(service):
    table = duel(service)
    page = ok(service.get(f"{table.path}/events", after=table.game["version"], wait=1))
    assert (page["events"], page["has_more"]) == ([], False)
    assert ms(table.roll()[0]["at"]) - ms(table.game["created_at"]) >= 1000


def test_bad_requests_are_refused_and_hold_no_place(make_api):
    api = make_api(max_streams=1)
    table = duel(api)
    for text in ("x", "-1", "1.5", "9" * 30):
        refused(api.get(f"{table.path}/stream", after=text), "invalid_request")
        refused(api.get(f"{table.path}/stream", headers={"Last-Event-ID": text}), "invalid_request")
    refused(api.get(f"{table.path}/events", wait=61), "invalid_request")
    for game_id in ("nonsense", keys.new_id("game", 0)):
        refused(api.get(f"/v1/games/{game_id}/stream"), "not_found")
        refused(api.get(f"/v1/games/{game_id}/events", wait=60), "not_found")
    assert api.http.head(f"{table.path}/stream").status_code == 200
    with Stream(api, table.id) as stream:
        assert stream.message()["game"]["id"] == table.id


def test_a_silent_stream_has_heartbeats(hurried):
    with Stream(hurried, duel(hurried).id) as stream:
        stream.message()
        assert [stream.frame(), stream.frame()] == [":", ":"]


def test_a_stream_lingers_for_a_rematch_then_ends_and_then_answers_204(hurried):
    table = duel(hurried)
    with Stream(hurried, table.id, after=0) as stream:
        table.act("resign")
        assert stream.until(table.game["version"])[-1]["game"]["status"] == "finished"
        assert stream.frame() == ":"
        rematch = ok(table.send("rematch"))["game"]
        (message,) = stream.rest()
    assert types(message["events"]) == ["rematch_created"]
    assert message["game"]["rematch_id"] == rematch["id"]
    assert hurried.get(f"{table.path}/stream", after=stream.cursor).status_code == 204
    for cursor in (None, stream.cursor - 1, stream.cursor + 1):
        with Stream(hurried, table.id, last_event_id=cursor) as latecomer:
            assert len(latecomer.rest()) == 1
            assert latecomer.cursor == stream.cursor


def test_deleting_a_game_ends_its_streams_and_long_polls(unaided, frail_redis):
    table = duel(unaided)
    poll = long_poll(unaided, frail_redis, table)
    with Stream(unaided, table.id) as stream:
        stream.message()
        assert unaided.request("DELETE", table.path, table.host).status_code == 204
        assert stream.rest() == []
    refused(poll.result(), "not_found")
    refused(unaided.get(f"{table.path}/stream"), "not_found")
