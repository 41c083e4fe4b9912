import re
import sys
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest

from ludo.testing import running_service
from tests.support.client import ALL_RIGHTS, Api, ok, refused
from tests.support.service import is_running
from tests.support.tools import run
from tests.support.waiting import wait_until


def test_another_project_can_run_the_documented_tests(tmp_path):
    page = (Path(__file__).parents[1] / "docs/testing.md").read_text()
    (tmp_path / "test_theirs.py").write_text(
        "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    )
    assert "2 passed" in run("pytest", "-q", cwd=tmp_path)


def test_a_service_is_private_and_leaves_nothing_running(api, redis_server, monkeypatch):
    monkeypatch.setenv("LUDO_REDIS_URL", redis_server.url)
    before = set(psutil.Process().children(recursive=True))
    with running_service() as service:
        refused(api.get(Api(service.url).create().path), "not_found")
        started = set(psutil.Process().children(recursive=True)) - before
    assert len(started) == 4  # the master, its worker, Redis and the guard
    assert not any(process.is_running() for process in started)


def test_a_service_has_an_app_that_allows_guests_and_gives_them_every_right():
    with running_service() as service:
        api = Api(service.url)
        guest = api.sign_in(app_id=service.app_id)
        assert ok(api.get(f"/v1/players/{guest['id']}", service.app_key))["id"] == guest["id"]
        assert ok(api.get("/v1/app", service.app_key))["players_may"] == ALL_RIGHTS
        assert service.app_key not in repr(service)


def test_a_bad_setting_is_named():
    with pytest.raises(TypeError, match="'prot'"), running_service(prot=1):
        pass
    with pytest.raises(TypeError, match="seed"), running_service(seed=object()):
        pass
    with pytest.raises(RuntimeError, match="LUDO_WORKERS must be"), running_service(workers=0):
        pass


def test_a_service_ends_when_its_test_process_is_killed():
    script = "from ludo.testing import *\nwith running_service(): input('up\\n')"
    with psutil.Popen([sys.executable, "-c", script], stdin=PIPE, stdout=PIPE) as tests:
        assert tests.stdout.readline() == b"up\n"
        service = [child for child in tests.children(recursive=True) if child.name() != "sh"]
        tests.kill()
    assert len(service) == 3
    wait_until(lambda: not any(map(is_running, service)))
