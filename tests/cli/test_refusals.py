"""Whatever keeps the service from starting is told in one line."""

import os
import socket
from pathlib import Path

import pytest

from tests.cli.helpers import is_ready, refusal
from tests.support.redis_server import RedisServer, free_port
from tests.support.service import Service


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--port", "eighty"], "--port must be a whole number"),
        (["--workers", "0"], "--workers must be a whole number from 1"),
        (["--redis-url", "localhost:6379"], "--redis-url must be a URL"),
        (["--host", "a..b"], "cannot listen on 'a..b'"),
    ],
)
def test_bad_flag(args, cause):
    assert cause in refusal(*args)


def test_bad_variable():
    assert "LUDO_GAME_TTL_SECONDS must be" in refusal(LUDO_GAME_TTL_SECONDS="soon")


def test_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} of 127.0.0.1: Address already in use" in refusal("--port", port)


def test_unreachable_redis():
    line = refusal("--redis-url", f"redis://:hunter2@127.0.0.1:{free_port()}")
    assert "Redis" in line
    assert "hunter2" not in line


def test_wrong_redis_password(tmp_path):
    with RedisServer(tmp_path, "--requirepass", "right") as redis:
        line = refusal("--redis-url", f"redis://:hunter2@127.0.0.1:{redis.port}")
    assert "password" in line
    assert "hunter2" not in line


def test_data_directory_that_is_a_file(tmp_path):
    (file := tmp_path / "file").touch()
    assert f"cannot keep data in {file}: Not a directory" in refusal("--data-dir", file)


def test_unwritable_data_directory(tmp_path):
    tmp_path.chmod(0o500)
    # Permissions do not bind root, but even root cannot write in /proc.
    directory = Path("/proc") if os.geteuid() == 0 else tmp_path
    assert f"cannot keep data in {directory}" in refusal("--data-dir", directory)


def test_second_start_on_one_directory_leaves_the_first_alone(tmp_path):
    with Service("--data-dir", str(tmp_path)) as first:
        processes = set(first.processes())
        assert f"another `ludo serve` is using {tmp_path}" in refusal("--data-dir", tmp_path)
        assert set(first.processes()) == processes
        assert is_ready(first.url)


def test_damaged_data_is_left_for_repair(tmp_path):
    (damaged := tmp_path / "appendonly.aof").write_text("not a command\n")
    line = refusal("--data-dir", tmp_path)
    assert f"the embedded Redis cannot start in {tmp_path}" in line
    assert "check-aof" in line
    assert next(tmp_path.rglob(damaged.name)).read_text() == "not a command\n"
