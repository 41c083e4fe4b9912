"""Clients that go or stall, too many of them, and a service that stops."""

import socket
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.client import Api, ok, refused
from tests.support.games import await_subscribers, duel, long_poll, subscribers
from tests.support.gunicorn import gunicorn
from tests.support.service import Service
from tests.support.stream import Stream, is_turned_away
from tests.support.waiting import wait_until


@contextmanager
def unread_request(api, target):
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        client.settimeout(20)
        client.connect((api.http.base_url.host, api.http.base_url.port))
        client.sendall(f"GET {target} HTTP/1.1\r\nHost: ludo\r\n\r\n".encode())
        yield client


@pytest.mark.parametrize("route", ["stream?after={}", "events?after={}&wait=60"])
def test_a_gone_client_is_noticed_with_nothing_written_to_it(unaided, frail_redis, route):
    table = duel(unaided)
    with unread_request(unaided, f"{table.path}/{route.format(table.game['version'])}"):
        await_subscribers(frail_redis, table, 1)
    await_subscribers(frail_redis, table, 0)


def test_a_slow_reader_is_dropped(hurried, redis_server, without_loops):
    table = without_loops(redis_server).create(test={"seed": "slow"})
    with unread_request(hurried, f"{table.path}/stream") as client:
        await_subscribers(redis_server, table, 1)
        while table.game["version"] < 900 and subscribers(redis_server, table):
            table.step()
        assert table.game["status"] == "active"
        await_subscribers(redis_server, table, 0)
        assert client.recv(12) == b"HTTP/1.1 200"


@contextmanager
def ludo_serve(redis):
    with Service("--redis-url", redis.url, env={"LUDO_MAX_STREAMS": "6"}) as service:
        yield Api(service.url), service.stop
    assert "Traceback" not in service.output()


@contextmanager
def plain_gunicorn(redis):
    """Six of its eight connections may be streams. It would wait ten minutes for them to end."""
    with gunicorn(redis, "--worker-connections=8", "--graceful-timeout=600") as api:

        def stop():
            api.process.terminate()
            return api.process.wait(30)

        yield api, stop


@pytest.mark.parametrize("serve", [ludo_serve, plain_gunicorn])
def test_at_the_cap_requests_still_answer_and_sigterm_ends_all_cleanly(serve, redis_server):
    with serve(redis_server) as (api, stop), ExitStack() as stack:
        table, polled = duel(api), duel(api)
        poll = long_poll(api, redis_server, polled)
        streams = [stack.enter_context(Stream(api, table.id, after=0)) for _ in range(5)]

        assert is_turned_away(api, table.id)
        waiting = api.get(f"{table.path}/events", after=table.game["version"], wait=60)
        refused(waiting, "unavailable")
        table.roll()
        assert ok(api.get(f"{table.path}/events", wait=60))["events"] == table.events()
        for stream in streams:
            stream.until(table.game["version"])

        streams.pop().response.close()
        wait_until(lambda: not is_turned_away(api, table.id), what="the place to be free")

        assert stop() == 0
        assert [stream.rest() for stream in streams] == [[]] * 4
        assert ok(poll.result())["events"] == []
