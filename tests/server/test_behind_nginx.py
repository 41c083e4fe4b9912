"""examples/nginx.conf, on a real nginx."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from tests.cli.helpers import HTTP, is_ready
from tests.support.redis_server import free_port
from tests.support.service import Service
from tests.support.tools import need
from tests.support.waiting import wait_until

SHIPPED = Path(__file__).parents[2] / "examples" / "nginx.conf"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture(scope="module")
def service(redis_server):
    env = {"LUDO_TRUSTED_PROXIES": "127.0.0.1", "LUDO_KEEP_ALIVE_SECONDS": "620"}
    with Service("--redis-url", redis_server.url, env=env) as service:
        yield service


@pytest.fixture(scope="module")
def http(service, tmp_path_factory):
    folder, address = tmp_path_factory.mktemp("nginx"), f"127.0.0.1:{free_port()}"
    site = SHIPPED.read_text().replace("127.0.0.1:8000", service.url.removeprefix("http://"))
    site = site.replace("listen 80;", f"listen {address};")
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in TEMPORARY)
    (config := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {paths}\n{site}\n}}"
    )
    command = [need("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-p", folder, "-c", config]
    with subprocess.Popen(command) as nginx:
        try:
            wait_until(lambda: is_ready(f"http://{address}/ludo"))
            with httpx.Client(base_url=f"http://{address}", timeout=30, trust_env=False) as client:
                yield client
        finally:
            nginx.kill()


def create(http):
    """The game's path, and a function that rolls."""
    created = http.post("/ludo/v1/games", json={"seats": [{}, {}], "test": {"dice": [6]}})
    path, host = created.headers["Location"], created.json()["host_token"]
    return path, lambda: http.post(f"{path}/roll", headers={"Authorization": f"Bearer {host}"})


def test_addresses_keep_the_prefix(http):
    path, _ = create(http)
    assert path == f"/ludo/v1/games/{http.get(path).json()['id']}"
    for spec in ("openapi.json", "openapi-go.json"):
        assert http.get(f"/ludo/{spec}").json()["servers"] == [{"url": "/ludo"}]
    assert http.get("/ludo").headers["Location"] == "/ludo/"
    for page in ("", "static/main.js", "docs", "docs/static/main.js"):
        assert http.get(f"/ludo/{page}").status_code == 200
    assert http.get("/ludo/metrics").status_code == 404


def test_a_stream_and_a_long_poll_bring_a_roll(http, service):
    path, roll = create(http)
    with http.stream("GET", f"{path}/stream") as stream, ThreadPoolExecutor(1) as pool:
        ids = (line for line in stream.iter_lines() if line.startswith("id: "))
        assert next(ids) == "id: 3"
        poll = pool.submit(http.get, f"{path}/events?after=3&wait=60")
        wait_until(lambda: "ludo_streams 2.0" in HTTP.get(f"{service.url}/metrics").text)
        roll()
        assert next(ids) == "id: 4"
        assert [event["die"] for event in poll.result().json()["events"]] == [6]


@pytest.mark.parametrize(("extra", "status"), [(0, 201), (1, 413)])
def test_the_service_and_not_nginx_limits_an_import(http, extra, status):
    body = json.dumps({"record": http.get(f"{create(http)[0]}/record").json()})
    reply = http.post("/ludo/v1/games/import", content=body.ljust(4 * 2**20 + extra))
    assert (reply.status_code, "json" in reply.headers["Content-Type"]) == (status, True)


def test_forwarded_protocols_may_disagree(http):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Protocol": "https"}
    assert http.get("/ludo/healthz", headers=headers).status_code == 200


def test_keep_alive_is_a_setting(redis_server):
    with Service("--redis-url", redis_server.url, env={"LUDO_KEEP_ALIVE_SECONDS": "1"}) as service:
        address = httpx.URL(service.url)
        with socket.create_connection((address.host, address.port), timeout=30) as idle:
            assert idle.recv(1) == b""  # long before the default
