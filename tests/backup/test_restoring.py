import re
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis

from ludo.app import create_app
from ludo.backup.file import Contents
from ludo.backup.restoring import restore
from ludo.cli import embedded, progress
from ludo.cli.backup import PERMISSIONS
from ludo.migrations import running
from ludo.settings import Settings
from ludo.store.errors import Unavailable
from ludo.store.redis import presence
from tests.backup.helpers import (
    contents,
    database_of,
    error_of,
    put_every_kind,
    run,
    succeeds,
)
from tests.cli.helpers import ludo, refusal
from tests.migrations import dumping
from tests.migrations.test_dumps import holds
from tests.support.checkup import user_url
from tests.support.client import Api, ok, refused
from tests.support.redis_groups import ask
from tests.support.waiting import wait_until

PAGE = Path(__file__).parents[2] / "docs" / "backups.md"


@pytest.fixture
def saved(source, file):
    put_every_kind(source.client)
    succeeds("backup", file, "--redis-url", source.url)
    return file


def await_users(redis, count):
    with database_of(redis) as database:
        wait_until(lambda: presence.count(database) == count)


def test_a_store_with_data_is_refused_and_left_alone(saved, target):
    target.client.hset("ludo:{5}:game:one", "format", 3)
    before = contents(target)
    assert "not empty" in error_of("restore", saved, "--redis-url", target.url)
    assert contents(target) == before


def test_a_running_service_is_refused_but_what_it_leaves_is_not(saved, source, target):
    api = Api(app := create_app(Settings(redis_url=target.url)))
    with closing(app.extensions["ludo"]):
        refused(api.join("ACDEFHJK"), "not_found")  # which leaves a count of wrong codes
        await_users(target, 1)
        before = contents(target).keys()
        assert len(before) > 1
        assert "Stop it first" in error_of("restore", saved, "--redis-url", target.url)
        ok(api.get("/readyz"))
        succeeds("restore", saved, "--redis-url", f"{target.url}/1")

    await_users(target, 0)
    for redis in (source, target):
        redis.client.set("other:key", "theirs")
    succeeds("restore", saved, "--redis-url", target.url)
    assert contents(target) == contents(source)


def test_half_a_restore_is_never_served_and_the_next_completes_it(saved, source, target, make_api):
    store = ("--redis-url", target.url)
    with database_of(target) as database, saved.open("rb") as file:
        with closing(restore(database, Contents(file))) as first:
            next(first)
            assert "another restore" in error_of("restore", saved, *store)
        target.client.set("ludo:{9}:stray", "from another file")
    await_users(target, 0)

    api = make_api(redis_url=target.url)
    refused(api.get("/readyz"), "unavailable")
    refused(api.post("/v1/games", {}), "unavailable")
    assert "part of a backup" in refusal(*store, LUDO_ALLOW_DATA_LOSS="on")
    assert "part of a backup" in run("doctor", *store).stdout
    for command in (["apps", "create", "new"], ["migrate"], ["backup", saved]):
        assert "part of a backup" in error_of(*command, *store)

    succeeds("restore", saved, *store)
    assert contents(target) == contents(source)
    wait_until(lambda: api.get("/readyz").is_success)


def test_a_service_that_slips_in_keeps_the_restore_from_finishing(saved, target):
    with database_of(target) as database, saved.open("rb") as file:
        next(steps := restore(database, Contents(file)))
        with closing(presence.join(database)), pytest.raises(Unavailable, match="meanwhile"):
            list(steps)
    assert "part of a backup" in error_of("apps", "list", "--redis-url", target.url)


def test_a_redis_that_runs_out_of_memory(source, target, file):
    source.client.mset({f"ludo:{{1}}:{n}": bytes(10_000) for n in range(1000)})
    succeeds("backup", file, "--redis-url", source.url)
    target.client.config_set("maxmemory", "6mb")
    assert "maxmemory" in error_of("restore", file, "--redis-url", target.url)
    assert "part of a backup" in error_of("apps", "list", "--redis-url", target.url)
    target.client.config_set("maxmemory", 0)
    await_users(target, 0)
    succeeds("restore", file, "--redis-url", target.url)
    assert contents(target) == contents(source)


def test_a_redis_that_would_evict_a_part_of_it_is_refused(saved, target):
    target.client.config_set("maxmemory-policy", "allkeys-lru")
    result = ludo("restore", saved, "--redis-url", target.url)
    assert (result.returncode, "noeviction" in result.stderr) == (1, True)
    assert contents(target) == {}


def test_release_1_1_0s_data_comes_back_as_it_was_and_then_migrates(
    source, target, file, tmp_path, without_loops
):
    kept = dumping.read_dump("players_1_1_0")
    dumping.restore(source.client, kept)
    with embedded.own(tmp_path / "old", 0) as old, Redis.from_url(old.url) as client:
        dumping.restore(client, kept)
    files = {path: path.read_bytes() for path in (tmp_path / "old").rglob("*.aof")}
    succeeds("backup", file, "--data-dir", tmp_path / "old")
    assert {path: path.read_bytes() for path in (tmp_path / "old").rglob("*.aof")} == files

    assert "`ludo serve` will migrate" in succeeds("restore", file, "--redis-url", target.url)
    assert contents(target) == contents(source)
    api = without_loops(target, feed_retention_seconds=dumping.CENTURY // 2)
    list(running.migrate(api.services, may_have_old_service=False))
    assert holds(dumping.feed_after(api, kept["key"]), kept["feed"])
    for read in kept["reads"]:
        assert holds(ok(api.get(**read["request"])), read["reply"]), read["request"]


def test_the_documented_acl_is_enough_and_what_is_missing_is_named(source, target, file):
    put_every_kind(source.client)
    rules = re.search(r"ACL SETUSER ludo (.*?)```", PAGE.read_text(), re.DOTALL)[1].split()
    assert rules == [*PERMISSIONS.split(), "+xtrim"]
    line = error_of("backup", file, "--redis-url", user_url(source))
    assert ("Redis refused CLIENT ID" in line, line.endswith(PERMISSIONS)) == (True, True)
    succeeds("backup", file, "--redis-url", user_url(source, *rules))
    assert "+xtrim" in error_of("restore", file, "--redis-url", user_url(target))
    await_users(target, 0)
    succeeds("restore", file, "--redis-url", user_url(target, *rules))
    assert contents(target) == contents(source)
    for command in (["PAUSE", 1, "WRITE"], ["UNPAUSE"]):  # which only a busy store needs
        assert ask(source, "ACL", "DRYRUN", "ludo", "CLIENT", *command) == b"OK"


def test_both_show_progress(source, target, file, monkeypatch):
    put_every_kind(source.client)
    monkeypatch.setattr(progress, "REPORT_SECONDS", -1)
    assert "Backing up keys: 15 so far" in succeeds("backup", file, "--redis-url", source.url)
    said = succeeds("restore", file, "--redis-url", target.url)
    assert ("Checking keys: 15 so far" in said, "Restoring keys: 15 so far" in said) == (True, True)
