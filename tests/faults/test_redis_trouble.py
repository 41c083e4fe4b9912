from uuid import uuid4

import pytest

from ludo.store import documents, transaction
from ludo.store.errors import Unavailable
from tests.support.client import Api, ok, refused, types
from tests.support.proxy import LossyProxy
from tests.support.service import Service


@pytest.fixture
def proxy(own_redis):
    with LossyProxy(own_redis.port) as proxy:
        yield proxy


@pytest.mark.parametrize("how", ["cut", "silence"])
class TestALostCommitReply:
    @pytest.fixture
    def table(self, make_api, proxy, how):
        api = make_api(redis_url=proxy.url, redis_timeout_seconds=1)
        table = api.create(test={"dice": [1, 1]})
        proxy.lose_next_commit_reply(how)
        yield table
        assert proxy.lost == 1

    def test_is_settled_by_the_receipt(self, table):
        assert table.roll(table.host, key="k") == table.events()[3:]
        assert types(table.events()).count("rolled") == 1

    def test_is_owned_up_to_when_there_is_no_receipt(self, table):
        assert "may or may not" in refused(table.send("roll", table.host), "unavailable")["detail"]
        assert types(table.events()).count("rolled") == 1

    def test_is_owned_up_to_when_the_receipt_cannot_be_read(self, table, proxy, monkeypatch):
        def load(*args, **options):
            if proxy.lost:
                raise Unavailable("Redis has stopped answering.")
            return real_load(*args, **options)

        real_load = documents.load
        with monkeypatch.context() as patch:
            patch.setattr(documents, "load", load)
            problem = refused(table.send("roll", table.host, key="k"), "unavailable")
        assert "may or may not" in problem["detail"]
        assert types(table.events()).count("rolled") == 1

    def test_of_a_create_still_gives_working_tokens(self, table, own_redis):
        created = ok(table.api.post("/v1/games", key=str(uuid4())), 201)
        path = f"/v1/games/{created['game']['id']}"
        assert ok(table.api.get(path, created["seat_tokens"]["red"]))["my_colors"] == ["red"]
        assert len(own_redis.client.keys("*:game:*")) == 2


@pytest.mark.parametrize(("harm", "heal"), [("stop", "start"), ("pause", "resume")])
def test_with_redis_down_requests_get_503_and_then_recover(own_redis, harm, heal):
    env = {"LUDO_REDIS_TIMEOUT_SECONDS": "0.5"}
    with Service("--redis-url", own_redis.url, env=env) as service:
        api = Api(service.url)
        table = api.create()
        getattr(own_redis, harm)()
        for response in (table.send("roll"), api.post("/v1/games"), api.get("/readyz")):
            refused(response, "unavailable")
        assert ok(api.get("/healthz"))
        getattr(own_redis, heal)()
        assert table.roll()[0]["seq"] == 4


def test_flushed_scripts_are_sent_again(make_api, own_redis):
    table = make_api(redis_url=own_redis.url).create()
    own_redis.client.script_flush()
    assert table.roll()[0]["seq"] == 4


def test_near_maxmemory_creating_waits_while_play_and_deleting_go_on(make_api, own_redis):
    api = make_api(redis_url=own_redis.url)
    table = api.create()
    own_redis.client.set("ballast", bytes(20_000_000))
    own_redis.client.config_set("appendonly", "no")
    own_redis.client.connection_pool.disconnect()
    used = own_redis.client.info("memory")["used_memory"]
    own_redis.client.config_set("maxmemory", int(used / 0.95))
    assert "no room" in refused(api.post("/v1/games"), "unavailable")["detail"]
    assert table.roll(key="k")
    assert api.request("DELETE", table.path, table.host).status_code == 204


def test_a_repeat_is_not_acknowledged_if_a_failover_undoes_it_meanwhile(
    make_api, own_redis, intercept
):
    table, store = make_api(redis_url=own_redis.url).create(), own_redis.client
    replica = {key: store.dump(key) for key in store.scan_iter()}
    table.roll(table.tokens["red"], key="k")

    def fail_over(*_):
        store.flushall()
        for key, value in replica.items():
            store.restore(key, 0, value)

    intercept(transaction, "await_replicas", fail_over)
    refused(table.send("roll", table.tokens["red"], key="k"), "unavailable")
    assert table.roll(table.tokens["red"], key="k")[0]["seq"] == 4
