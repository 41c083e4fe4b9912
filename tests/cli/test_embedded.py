"""The embedded Redis keeps every acknowledged game, however the service ends."""

import os
import signal
import sys
from urllib.parse import urlsplit

import pytest
import redis

from ludo.cli import embedded
from ludo.cli.embedded.program import find_server
from ludo.cli.errors import CommandError
from tests.cli.helpers import begin_game, fetch, is_ready
from tests.support.service import Service, is_running
from tests.support.waiting import wait_until


def redis_of(service):
    (server,) = (p for p in service.processes() if p.name().endswith("-server"))
    return server


def test_games_survive_killing_everything_in_the_middle_of_a_write(tmp_path):
    with Service("--data-dir", str(tmp_path)) as service:
        game = begin_game(service.url)
        service.kill()
    assert (tmp_path / "redis.sock").is_socket()
    with next(tmp_path.rglob("*.incr.aof")).open("ab") as log:
        log.write(b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$4\r\nto")
    with Service("--data-dir", str(tmp_path)) as service:
        assert fetch(service.url, game) == game


def test_games_survive_killing_the_parent_alone(tmp_path):
    with Service("--data-dir", str(tmp_path)) as first:
        game = begin_game(first.url)
        orphan = redis_of(first)
        os.kill(first.pid, signal.SIGKILL)
        wait_until(lambda: first.processes() == [orphan], what="the worker to notice")
        port = str(urlsplit(first.url).port)
        with Service("--data-dir", str(tmp_path), "--port", port) as second:
            assert not is_running(orphan)
            assert fetch(second.url, game) == game


def test_a_dead_redis_is_started_again_and_a_dead_worker_leaves_it_alone():
    with Service() as service:
        game = begin_game(service.url)
        killed = redis_of(service)
        killed.kill()
        wait_until(lambda: "starting it again" in service.output() and is_ready(service.url))
        assert fetch(service.url, game) == game

        server = redis_of(service)
        (worker,) = set(service.processes()[1:]) - {server}
        worker.terminate()
        wait_until(lambda: not is_running(worker) and is_ready(service.url))
        assert redis_of(service) == server


@pytest.mark.parametrize("name", ["long" * 40, "a b#c?%41"], ids=["long", "odd"])
def test_awkward_paths(tmp_path, name):
    with Service("--data-dir", str(tmp_path / name)) as service:
        game = begin_game(service.url)
        assert fetch(service.url, game) == game
        assert service.stop() == 0


def test_a_short_command_reaches_the_data_with_or_without_a_service(tmp_path):
    with embedded.visit(tmp_path) as url, redis.from_url(url) as client:
        client.set("note", "kept")
    assert not (tmp_path / "redis.sock").exists()
    with Service("--data-dir", str(tmp_path)) as service:
        server = redis_of(service)
        with embedded.visit(tmp_path) as url, redis.from_url(url) as client:
            assert client.get("note") == b"kept"
        assert is_running(server)


def put_on_path(directory, name, version):
    (program := directory / name).write_text(f"#!/bin/sh\necho Redis server v={version} sha=0\n")
    program.chmod(0o755)
    return program


def test_a_server_that_is_too_old_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    put_on_path(tmp_path, "valkey-server", "6.2.14")
    recent = put_on_path(tmp_path, "redis-server", "10.0.1")
    assert find_server() == recent


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by its XDG variable")
def test_with_no_server_and_nowhere_to_install_one(tmp_path, monkeypatch):
    (file := tmp_path / "file").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(file))
    with pytest.raises(CommandError, match=r"cannot install Valkey .* or pass --redis-url"):
        find_server()
