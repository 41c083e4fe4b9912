import socket
import subprocess
import sys

import httpx
import psutil
import pytest

from tests.cli.helpers import QUIET, begin_game, fetch, is_ready
from tests.support.redis_server import RedisServer, free_port, wait_until
from tests.support.service import Service, environment, kill_all


def test_says_once_where_it_listens_and_where_the_games_are(tmp_path):
    with Service("--workers", "2", "--data-dir", str(tmp_path), env=QUIET) as service:
        assert is_ready(service.url)
        wait_until(lambda: len(service.processes()) == 4, what="a master, Redis and two workers")
        assert service.stop() == 0
    assert service.output().splitlines() == [
        f"Making a NEW store in {tmp_path}, which had none.",
        f"Ludo is listening on {service.url} (play there; API docs at /docs)",
        f"Games are in {tmp_path}",
    ]


def test_warns_about_a_throwaway_redis_and_hides_its_password(tmp_path):
    flags = ("--requirepass", "hunter2", "--maxmemory-policy", "allkeys-lru")
    with (
        RedisServer(tmp_path, *flags) as redis,
        Service("--redis-url", f"redis://:hunter2@127.0.0.1:{redis.port}/1") as service,
    ):
        assert is_ready(service.url)
    assert f"Games are in redis://127.0.0.1:{redis.port}/1\n" in service.output()
    assert "append-only file" in service.output()
    assert "allkeys-lru" in service.output()
    assert "hunter2" not in service.output()


def test_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    with Service("--host", "::1") as service:
        assert service.url.startswith("http://[::1]:")
        assert is_ready(service.url)


def test_plain_gunicorn(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    url = f"http://{address}"
    command = ["gunicorn", "-k", "gevent", "-b", address, "--no-control-socket"]
    with RedisServer(tmp_path) as redis:
        gunicorn = psutil.Popen(
            [sys.executable, "-m", *command, "ludo.app:create_app()"],
            env=environment(LUDO_REDIS_URL=redis.url),
            stderr=subprocess.DEVNULL,
        )
        try:
            wait_until(lambda: is_ready(url), timeout=30, what="gunicorn to answer")
            game = begin_game(url)
            assert fetch(url, game) == game
            assert httpx.get(f"{url}/healthz").status_code == 200
        finally:
            kill_all([gunicorn, *gunicorn.children()])
            gunicorn.wait()
