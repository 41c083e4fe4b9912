"""Redis's own snapshots, as docs/backups.md describes them."""

import shutil

import pytest

from tests.support.client import Api, new_app, ok, refused
from tests.support.games import duel, through
from tests.support.redis_groups import QUICK_SYNC, Cluster
from tests.support.redis_server import RedisServer
from tests.support.service import Service
from tests.support.tools import run


def played(api, **options):
    table = duel(api, **options)
    table.rolled = table.roll(key="first")
    table.log = table.events()
    return table


def assert_plays_on_from_the_backup(api, saved):
    table = through(api, saved)
    assert table.events() == saved.log
    assert table.roll(saved.tokens["red"], key="first") == saved.rolled
    assert table.step()[0]["seq"] == len(saved.log) + 1


@pytest.mark.parametrize("kind", [RedisServer, Cluster])
def test_a_snapshot_of_a_running_redis(kind, make_api, tmp_path):
    with kind(tmp_path / "redis", "--appendonly", "yes", *QUICK_SYNC) as redis:
        primaries = redis.primaries() if kind is Cluster else [redis]
        api, (_, key) = make_api(redis_url=redis.url, redis_timeout_seconds=30), new_app(redis.url)
        tables = [played(api, token=key) for _ in range(6)]
        listed, feed = api.ids("/v1/games", key), ok(api.get("/v1/events", key))["items"]
        for server in primaries:
            run("redis-cli", "-p", str(server.port), "--rdb", f"{server.port}.rdb", cwd=tmp_path)
        later = played(api, token=key)
        through(api, tables[0]).step()

        for server in primaries:
            server.stop()
        for server in primaries:
            shutil.rmtree(server.directory / "appendonlydir")
            shutil.copy(tmp_path / f"{server.port}.rdb", server.directory / "appendonly.aof")
            server.start()
        if kind is Cluster:
            redis.settle()

        api = make_api(redis_url=redis.url, redis_timeout_seconds=30)
        refused(api.get(later.path), "not_found")
        assert api.ids("/v1/games", key) == listed
        assert ok(api.get("/v1/events", key))["items"] == feed
        for table in tables:
            assert_plays_on_from_the_backup(api, table)


def test_a_copy_of_the_embedded_rediss_folder(tmp_path):
    with Service("--data-dir", str(tmp_path / "old")) as service:
        table = played(Api(service.url))
        service.stop()
    (tmp_path / "new").mkdir(mode=0o700)
    shutil.copytree(tmp_path / "old" / "appendonlydir", tmp_path / "new" / "appendonlydir")
    with Service("--data-dir", str(tmp_path / "new")) as service:
        assert_plays_on_from_the_backup(Api(service.url), table)
