"""Who has the controls, and who may use them."""

import pytest

from ludo.settings import DAY
from ludo.testing import running_service
from tests.cli.helpers import refusal
from tests.support.client import ALL_RIGHTS, Api, new_app, ok, refused
from tests.support.redis_server import RedisServer
from tests.support.service import Service

CONTROLS = {
    "/v1/test/clock": {"advance_seconds": 0},
    "/v1/test/faults": {"operation": "roll", "faults": []},
}


def assert_has_no_controls(url, key):
    api = Api(url)
    for path, body in CONTROLS.items():
        assert "--ephemeral" in refused(api.post(path, body, key), "not_found")["detail"]
        for method in ("POST", "GET", "DELETE", "OPTIONS"):
            refused(api.request(method, path), "not_found")


@pytest.mark.parametrize(("path", "body"), CONTROLS.items())
def test_only_an_app_key_may_use_them(service, path, body):
    table = service.create(service.key, test={})
    for token in (None, table.host, table.tokens["red"], service.key + "0"):
        refused(service.post(path, body, token), "unauthorized")
    refused(service.post(path, body, service.guest()["token"]), "forbidden")
    ok(service.post(path, body, service.key))


def test_no_variable_gives_a_real_service_controls_or_a_seed():
    dice, variables = set(), {"LUDO_SEED": "1", "LUDO_EPHEMERAL": "1", "LUDO_SERVE_SEED": "1"}
    for _ in range(2):
        with Service(env=variables) as real:
            assert_has_no_controls(real.url, new_app(real.embedded_redis_url)[1])
            dice.add(Api(real.url).create().game["dice"]["commitment"])
    assert len(dice) == 2


@pytest.mark.parametrize("seed", ["1", ""])
def test_a_real_service_refuses_a_seed(seed):
    assert "needs --ephemeral" in refusal("--seed", seed)


@pytest.mark.parametrize("setting", ["redis_url", "data_dir"])
def test_a_store_that_may_be_real_gets_no_controls_and_no_seed(redis_server, tmp_path, setting):
    store = {setting: redis_server.url if setting == "redis_url" else tmp_path}
    with running_service(**store) as service:
        assert_has_no_controls(service.url, service.app_key)
        assert ok(Api(service.url).get("/v1/app", service.app_key))["players_may"] == ALL_RIGHTS
    with pytest.raises(ValueError, match=setting), running_service(seed="1", **store):
        pass


def test_a_redis_that_is_named_keeps_its_other_data(tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        redis.client.set("another program's", "data", ex=3600)
        with running_service(redis_url=redis.url) as earlier:
            table = Api(earlier.url).create(seats=2, clock={"seconds": 3600})
        with running_service(redis_url=redis.url) as service:
            api = Api(service.url)
            year = {"advance_seconds": 366 * DAY}
            refused(api.post("/v1/test/clock", year, service.app_key), "not_found")
            assert ok(api.get(table.path))["version"] == table.game["version"]
        assert redis.client.ttl("another program's") > 3000
        assert redis.client.keys("*:test:*") == []
