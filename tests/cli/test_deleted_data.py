"""What has been deleted leaves the embedded Redis's files."""

import os
import time
from contextlib import suppress

import pytest
import redis

from ludo.cli import embedded
from ludo.cli.embedded.append_only_file import REWRITE_SECONDS, AppendOnlyFile
from tests.support.client import Api, new_app
from tests.support.service import Service
from tests.support.waiting import wait_until

NAME = "Wilhelmina"


def is_on_disk(path):
    while True:
        with suppress(FileNotFoundError):  # a rewrite has just ended
            return any(NAME.encode() in f.read_bytes() for f in path.rglob("*") if f.is_file())


def age(path, seconds):
    then = time.time() - seconds
    os.utime(next(path.rglob("*.base.aof")), (then, then))


def write_and_delete(url):
    with redis.from_url(url) as client:
        client.set("note", NAME)
        client.delete("note")


def test_a_deleted_players_name_goes_within_the_hour_or_when_the_service_stops(tmp_path):
    with Service("--data-dir", str(tmp_path)) as service:
        api, (_, key) = Api(service.url), new_app(f"unix://{tmp_path}/redis.sock")

        def sign_in_and_delete():
            player = api.sign_in(key, external_id="one", name=NAME)
            assert api.delete(f"/v1/players/{player['id']}", key).is_success
            assert is_on_disk(tmp_path)

        sign_in_and_delete()
        age(tmp_path, 3600)
        wait_until(lambda: not is_on_disk(tmp_path), 30)
        sign_in_and_delete()
        assert service.stop() == 0
        assert not is_on_disk(tmp_path)


def test_the_hour_runs_across_restarts_and_an_idle_store_is_left_alone(tmp_path):
    file = AppendOnlyFile(tmp_path)
    with embedded.own(tmp_path, 0) as server:
        age(tmp_path, REWRITE_SECONDS + 1)
        assert not file.is_due()
        write_and_delete(server.url)
        age(tmp_path, REWRITE_SECONDS - 60)
        assert not file.is_due()
    age(tmp_path, REWRITE_SECONDS + 1)
    with embedded.own(tmp_path, 0) as server:
        server.attend()
        wait_until(lambda: not is_on_disk(tmp_path))


def test_a_short_command_leaves_nothing_that_it_deleted_or_a_killed_rewrite_left(tmp_path):
    (tmp_path / "temp-rewriteaof-123.aof").write_text(NAME)
    with embedded.visit(tmp_path) as url:
        write_and_delete(url)
    assert not is_on_disk(tmp_path)


def test_a_stop_that_cannot_wait_for_the_rewrite_says_so(tmp_path, capsys):
    with embedded.own(tmp_path, 0) as server, redis.from_url(server.url) as client:
        client.set("kept", "")
        client.config_set("rdb-key-save-delay", 60_000_000)
        write_and_delete(server.url)
        server.rewrite(0.05)
    assert "may hold deleted data" in capsys.readouterr().err
    with embedded.visit(tmp_path):
        pass
    assert not is_on_disk(tmp_path)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can use another user's directory")
def test_roots_rewrite_leaves_the_files_to_their_owner(tmp_path):
    with embedded.visit(tmp_path) as url:
        os.chown(tmp_path / "appendonlydir", 10001, 10001)
        write_and_delete(url)
    assert {path.stat().st_uid for path in (tmp_path / "appendonlydir").iterdir()} == {10001}
