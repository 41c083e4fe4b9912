"""A temp-file cleaner costs neither the counts nor the service."""

import shutil
from pathlib import Path

import pytest

from tests.cli.helpers import is_ready
from tests.support.client import Api
from tests.support.service import Service, is_running
from tests.support.waiting import wait_until
from tests.telemetry.test_metrics import total

pytestmark = pytest.mark.slow


def remove_files(directory):
    for file in directory.glob("*.db"):
        file.unlink()


def remove_counters(directory):
    for file in directory.glob("counter_*.db"):
        file.unlink()


def test_counting_goes_on_and_workers_still_boot(redis_server, tmp_path):
    arguments = ("--redis-url", redis_server.url, "--workers", "2")
    with Service(*arguments, env={"TMPDIR": str(tmp_path)}) as service:
        api = Api(service.url)
        api.http.headers["Connection"] = "close"
        (directory,) = Path(tmp_path).glob("ludo-metrics-*")

        def are_all_files_there():
            return len(list(directory.glob("*.db"))) == 6

        for turn, remove in enumerate([shutil.rmtree, remove_files, remove_counters], start=1):
            wait_until(are_all_files_there, timeout=60)
            remove(directory)
            for _ in range(5):
                api.get("/healthz")
            assert api.get("/metrics").status_code == 200
            wait_until(are_all_files_there)
            assert total(api, "ludo_requests_total", route="/healthz") == 5 * turn

        workers = service.processes()[1:]
        for worker in workers:
            worker.suspend()  # or it would put the directory back for its successor
        shutil.rmtree(directory)
        for worker in workers:
            worker.kill()
        wait_until(lambda: not any(map(is_running, workers)) and is_ready(service.url), timeout=60)
        assert total(api, "ludo_requests_total", route="/readyz") >= 1
