"""Requests pile up behind a paused Redis just as they do behind a busy core."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack, contextmanager
from threading import Event, Semaphore, Thread
from types import SimpleNamespace

import gevent
import pytest

from ludo.server.acceptor import Acceptor
from ludo.server.admission import Admission
from ludo.store import listeners
from ludo.store.errors import Unavailable
from tests.benchmarks.connection import listen
from tests.support.client import Api, ok, refused
from tests.support.contract import SPEC
from tests.support.games import duel, long_poll
from tests.support.logs import line_for
from tests.support.redis_server import RedisServer
from tests.support.service import Service
from tests.support.stream import Stream, is_turned_away
from tests.support.waiting import wait_until

LIMIT = 8


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    env = {"LUDO_MAX_PENDING_REQUESTS": str(LIMIT), "LUDO_REDIS_TIMEOUT_SECONDS": "60"}
    with (
        RedisServer(tmp_path_factory.mktemp("overload")) as redis,
        Service("--redis-url", redis.url, env=env) as service,
    ):
        api = Api(service.url)
        api.service = service
        yield SimpleNamespace(api=api, redis=redis)


@contextmanager
def overloaded(site, tables):
    """Yields the future replies to a roll in each game."""
    with ThreadPoolExecutor(len(tables)) as pool:
        site.redis.pause()
        try:
            # With no body: a request is let in on its head, and counts once its body has come.
            rolls = [pool.submit(site.api.post, f"{t.path}/roll", token=t.host) for t in tables]
            wait_until(lambda: any(roll.done() for roll in rolls), what="a refusal")
            yield rolls
        finally:
            site.redis.resume()


def test_past_the_limit_requests_are_refused_and_the_rest_are_served(site):
    tables = [duel(site.api) for _ in range(3 * LIMIT)]
    with overloaded(site, tables) as rolls:
        wait_until(lambda: sum(roll.done() for roll in rolls) >= 2 * LIMIT)
    replies = [roll.result() for roll in rolls]
    assert sum(reply.is_success for reply in replies) == LIMIT
    for table, reply in zip(tables, replies, strict=True):
        if not reply.is_success:
            assert "overloaded" in refused(reply, "unavailable")["detail"]
            assert table.fetch()["version"] == table.game["version"]
            assert table.roll()


def test_each_kind_of_caller_is_refused_in_the_way_that_it_obeys(site):
    api, tables = site.api, [duel(site.api) for _ in range(LIMIT + 1)]
    with overloaded(site, tables):
        for path, item in SPEC["paths"].items():
            for method in item.keys() - {"parameters"}:
                if path.startswith("/v1/") and not path.endswith("/stream"):
                    refused(api.request(method.upper(), path.replace("{", "")), "unavailable")
        assert is_turned_away(api, tables[0].id)
        assert ok(api.get("/healthz"))
        assert api.request("OPTIONS", "/v1/games").is_success
        assert api.request("HEAD", "/v1/lobby").status_code == 503
        reply = api.get("/v1/lobby")
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert line_for(api, reply).items() >= {("status", 503), ("code", "unavailable")}


def test_streams_long_polls_and_slow_uploads_take_no_place(site):
    api, tables = site.api, [duel(site.api) for _ in range(LIMIT + 1)]
    address = ("127.0.0.1", api.http.base_url.port)
    with ExitStack() as stack:
        polls = [long_poll(api, site.redis, table) for table in tables]
        for table in tables:
            stack.enter_context(Stream(api, table.id))
            upload = stack.enter_context(socket.create_connection(address))
            upload.sendall(b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\n{")
        for table, poll in zip(tables, polls, strict=True):
            assert table.roll() == ok(poll.result())["events"]


def test_a_crowd_of_new_streams_takes_turns_and_none_is_turned_away(redis_server):
    async def crowd(url, table):
        async with AsyncExitStack() as stack:
            opening = [stack.enter_async_context(listen(url, table.id)) for _ in range(100)]
            return len(await asyncio.gather(*opening))

    env = {"LUDO_MAX_PENDING_REQUESTS": str(2 * listeners.READS_AT_ONCE)}
    with Service("--redis-url", redis_server.url, env=env) as service:
        assert asyncio.run(crowd(service.url, duel(Api(service.url)))) == 100


class TestWhatCounts:
    """Each caller waits in a thread of its own, for a server that answers only at the end."""

    @pytest.fixture
    def waiting(self):
        answer, arrived = Event(), Semaphore(0)

        class Server:
            def send(self, _):
                arrived.release()
                answer.wait()

        def wait_for(pending, *counts, admitted=True, commands=(("PING",),)):
            def call(server):
                if admitted:
                    pending.admit()
                pending.database.send(server, commands)

            servers = [Server() for _ in counts]
            for server, count in zip(servers, counts, strict=True):
                for _ in range(count):
                    Thread(target=call, args=(server,)).start()
                    assert arrived.acquire(timeout=30)
            return servers

        yield wait_for
        answer.set()

    def pending(self, cluster=False):
        topology = SimpleNamespace(known_primaries="abc" if cluster else "a")
        database = SimpleNamespace(topology=topology)
        return SimpleNamespace(admit=Admission(None, database, LIMIT).admit, database=database)

    def test_timers_and_webhooks_do_not(self, waiting):
        waiting(pending := self.pending(), 3 * LIMIT, admitted=False)
        assert pending.admit()

    def test_writes_that_wait_for_a_replica_shut_out_only_each_other(self, waiting):
        write = [("SET", "key", 1), ("WAIT", 1, 1000)]
        [server] = waiting(pending := self.pending(), 2 * LIMIT, commands=write)
        assert pending.admit()
        with pytest.raises(Unavailable):
            pending.database.send(server, write)

    def test_a_clusters_primaries_add_up(self, waiting):
        waiting(pending := self.pending(cluster=True), 3, 3, 2)
        assert not pending.admit()

    def test_one_stalled_primary_shuts_out_only_its_own_games(self, waiting):
        stalled, _ = waiting(pending := self.pending(cluster=True), 2 * LIMIT, 1)
        assert pending.admit()
        with pytest.raises(Unavailable):
            pending.database.send(stalled, [("PING",)])


def test_a_backlog_of_connections_is_taken_slowly_at_first_and_then_ever_faster():
    taken, by_turn = [], []
    server = Acceptor(("127.0.0.1", 0), lambda *_: taken.append(1), backlog=128, spawn=None)
    server.start()
    each_turn = gevent.get_hub().loop.prepare()
    each_turn.start(lambda: by_turn.append(len(taken)))
    with ExitStack() as stack:
        stack.callback(server.close)
        stack.callback(each_turn.close)
        for _ in range(100):
            stack.enter_context(socket.create_connection(server.address))
        with gevent.Timeout(30):
            while len(taken) < 100:
                gevent.sleep(0.001)
    totals = sorted(set(by_turn) - {0})
    assert totals[:2] == [2, 4]
    assert len(totals) < 20
    assert server.max_accept == 2
