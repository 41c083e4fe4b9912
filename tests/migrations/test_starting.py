"""What each way of starting does about an older release's data."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib import import_module

import pytest
from click.testing import CliRunner
from redis import Redis

from ludo.cli import embedded, main
from ludo.migrations import running
from ludo.migrations.status import FORMAT_KEY
from tests.migrations.dumping import CENTURY, feed_after, ludo_apps, read_dump, restore
from tests.migrations.test_dumps import holds
from tests.support.client import Api, Table, ok, refused
from tests.support.redis_groups import Cluster
from tests.support.redis_server import RedisServer
from tests.support.service import LUDO, Service, environment
from tests.support.waiting import wait_until

KEPT = read_dump("first_apps")
FOR_EVER = {"feed_retention_seconds": CENTURY // 2}


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(import_module("ludo.cli.migrate"), "NOTICE_SECONDS", 0)
    monkeypatch.setattr(running, "OLD_CACHE_SECONDS", 0)


def ludo_migrate(redis):
    return CliRunner(env={"LUDO_ALLOW_DATA_LOSS": "on"}).invoke(
        main, ["migrate", "--redis-url", redis.url]
    )


def has_all_its_games(api):
    listed = api.ids("/v1/games", KEPT["key"])
    guest = ok(api.get("/v1/players/me", KEPT["players"][1]["token"]))
    return (listed[::-1], guest["games_won"]) == ([g["game"]["id"] for g in KEPT["games"]], 1)


def test_a_service_that_does_not_migrate_says_how_and_then_serves(redis, make_api, hasty, caplog):
    restore(redis.client, KEPT)
    before, api = set(redis.client.keys()), make_api(redis_url=redis.url)
    for reply in (api.get("/readyz"), api.post("/v1/games", {}), api.get("/v1/app", KEPT["key"])):
        assert "`ludo migrate`" in refused(reply, "unavailable")["detail"]
    ok(api.get("/healthz"))
    wait_until(lambda: "Run `ludo migrate`" in caplog.text)
    assert "Run `ludo migrate`" in ludo_apps(redis.url, "list").output
    doctor = CliRunner(env={"LUDO_ALLOW_DATA_LOSS": "on"}).invoke(
        main, ["doctor", "--redis-url", redis.url]
    )
    assert "will migrate. Back up first." in doctor.output
    assert set(redis.client.keys()) == before

    assert "apps: 1, players: 3, games: 3" in ludo_migrate(redis).output
    wait_until(lambda: api.get("/readyz").is_success)
    assert has_all_its_games(api)
    assert ludo_migrate(redis).output.splitlines()[1:] == ["The stored data is up to date."]


def test_a_redis_that_the_service_would_refuse_is_not_migrated(redis):
    restore(redis.client, KEPT)
    said = CliRunner().invoke(main, ["migrate", "--redis-url", redis.url])
    assert (said.exit_code, redis.client.exists(FORMAT_KEY)) == (1, 0)
    assert "Redis can lose games" in said.output


def test_a_migration_that_was_cut_short_keeps_services_out(redis, make_api):
    redis.client.set(FORMAT_KEY, 0)  # and every document may have been converted already
    refused(make_api(redis_url=redis.url).get("/readyz"), "unavailable")


def test_a_redis_that_is_over_maxmemory_is_migrated_whole(redis, make_api, hasty):
    restore(redis.client, KEPT)
    redis.client.config_set("maxmemory", 1)
    assert "apps: 1, players: 3, games: 3" in ludo_migrate(redis).output
    redis.client.config_set("maxmemory", 0)
    assert has_all_its_games(make_api(redis_url=redis.url, **FOR_EVER))


def test_a_newer_releases_store_is_left_alone(redis, make_api):
    redis.client.set(FORMAT_KEY, 4)
    refused(make_api(redis_url=redis.url).post("/v1/games", {}), "unavailable")
    assert "format 4" in (said := ludo_migrate(redis)).output
    assert (said.exit_code, redis.client.keys()) == (1, [FORMAT_KEY.encode()])


def test_what_an_old_service_writes_later_is_served_at_once_and_the_rest_follows(redis, make_api):
    api = make_api(redis_url=redis.url, **FOR_EVER)
    ok(api.get("/readyz"))
    restore(redis.client, KEPT)
    table = Table(api, KEPT["games"][1])
    news = table.step()
    own = [item for item in feed_after(api, KEPT["key"]) if item["game_id"] == table.id]
    assert [item["seq"] for item in own] == list(range(1, news[-1]["seq"] + 1))
    wait_until(lambda: not redis.client.keys("*:score:*") + redis.client.keys("*:feed:*"))
    wait_until(lambda: has_all_its_games(api))
    assert len(feed_after(api, KEPT["key"])) == len(KEPT["feed"]) + len(news)


def test_the_watch_for_an_old_service_finds_what_nobody_asks_for_and_then_ends(
    redis, make_api, monkeypatch
):
    restore(redis.client, read_dump("first_games"))
    redis.client.mset({FORMAT_KEY: 3, running.SEEN_KEY: 0})
    monkeypatch.setattr(running, "WATCH_MS", 0)
    make_api(redis_url=redis.url)
    wait_until(lambda: not redis.client.exists(running.SEEN_KEY), 30)
    assert {redis.client.hget(key, "format") for key in redis.client.keys("*:game:*")} == {b"3"}


@pytest.mark.slow
def test_serve_migrates_its_own_redis_with_no_wait_for_a_backup(tmp_path):
    with embedded.visit(tmp_path) as url, Redis.from_url(url) as client:
        restore(client, KEPT)
    with Service("--data-dir", str(tmp_path)) as service:
        assert has_all_its_games(Api(service.url))
        assert "Migrated" in service.output()
        assert "Back it up" not in service.output()


@pytest.mark.slow
def test_services_that_start_together_on_a_cluster_finish_a_killed_migration(tmp_path):
    with Cluster(tmp_path) as cluster, ExitStack() as stack:
        restore(cluster.client, KEPT)
        command = [*LUDO, "migrate", "--redis-url", cluster.url]
        with subprocess.Popen(
            command, env=environment(LUDO_ALLOW_DATA_LOSS="on"), stderr=subprocess.DEVNULL
        ) as first:
            wait_until(lambda: cluster.client.get(FORMAT_KEY), 60)
            first.kill()
        assert cluster.client.get(FORMAT_KEY) == b"0"
        services = [Service("--redis-url", cluster.url) for _ in range(2)]
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(stack.enter_context, services))
        assert all(has_all_its_games(Api(service.url)) for service in services)
        assert any("Back it up first" in service.output() for service in services)
        for created in KEPT["games"]:
            assert holds(Table(Api(services[0].url), created).events(), created["events"])
