"""Every command says which store it used, and only those that may make one do."""

import pytest

from tests.backup.helpers import error_of, run
from tests.support.redis_server import RedisServer
from tests.support.service import Service

MAY_NOT_CREATE = [["apps", "list"], ["apps", "rotate", "x"], ["apps", "guests", "x", "on"]]


@pytest.mark.parametrize("command", [*MAY_NOT_CREATE, ["migrate"], ["backup", "file"]], ids=str)
def test_a_mistyped_directory_is_refused_and_nothing_is_left(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("typo", "."):
        assert f"no store in {tmp_path / name}." in error_of(*command, "--data-dir", name)
    assert f"no store in {tmp_path}/typo." in run("doctor", "--data-dir", "typo").stderr
    assert list(tmp_path.iterdir()) == []


def test_creating_an_app_says_whether_the_store_is_new(tmp_path):
    first, second = (run("apps", "create", name, "--data-dir", tmp_path) for name in "ab")
    assert first.stderr.startswith(f"Making a NEW store in {tmp_path},")
    assert second.stderr.startswith(f"Using the store in {tmp_path}.\n")
    assert first.stdout.startswith("key_")


def test_a_redis_without_a_store_stays_so_and_is_named_without_its_password(tmp_path):
    with RedisServer(tmp_path, password="hunter2") as redis:
        redis.client.set("other:key", "theirs")
        place, flag = f"redis://127.0.0.1:{redis.port}", ("--redis-url", redis.url)
        for command in MAY_NOT_CREATE:
            assert f"no store in {place}." in error_of(*command, *flag)
        first_deploy = run("migrate", *flag)
        assert (first_deploy.exit_code, "nothing to migrate" in first_deploy.stderr) == (0, True)
        assert redis.client.keys() == [b"other:key"]
        assert f"NEW store in {place}," in run("apps", "create", "a", *flag).stderr
        assert run("apps", "list", *flag).stderr == f"Using the store in {place}.\n"


@pytest.mark.slow
def test_serving_says_when_the_store_is_new(tmp_path):
    for is_new in (True, False):
        with Service("--data-dir", str(tmp_path)) as service:
            assert (f"Making a NEW store in {tmp_path}," in service.output()) is is_new


@pytest.mark.parametrize("command", [["apps", "delete", "a", "--yes"], ["backup"], ["restore"]])
def test_what_cannot_be_undone_does_not_pick_between_two_stores(
    command, redis_server, tmp_path, monkeypatch
):
    monkeypatch.setenv("LUDO_REDIS_URL", redis_server.url)
    file = [] if command[1:] else [tmp_path / "file"]
    assert "Give just one" in error_of(*command, *file, "--data-dir", tmp_path / "copy")
    assert list(tmp_path.iterdir()) == []


def test_a_name_that_is_refused_makes_no_store(tmp_path):
    assert "printable" in error_of("apps", "create", "", "--data-dir", tmp_path / "typo")
    assert list(tmp_path.iterdir()) == []
