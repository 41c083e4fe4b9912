from pathlib import Path
from types import SimpleNamespace

import pytest

from ludo.cli import metrics_directory
from ludo.cli.errors import CommandError
from ludo.cli.metrics_directory import places, shared_metrics
from tests.support.service import Service


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    """Other services in this process must not see the variable."""
    monkeypatch.setattr(metrics_directory, "os", SimpleNamespace(environ={}))


def chosen():
    return Path(metrics_directory.os.environ["PROMETHEUS_MULTIPROC_DIR"])


@pytest.mark.parametrize(
    ("present", "expected"),
    [([], ["data"]), (["shm"], ["shm", "data"]), (["shm", "systemd"], ["data", "shm"])],
    ids=["macOS", "a container", "systemd"],
)
def test_memory_comes_first_unless_systemd_may_empty_it(tmp_path, monkeypatch, present, expected):
    monkeypatch.setattr(metrics_directory, "SHARED_MEMORY", tmp_path / "shm")
    monkeypatch.setattr(metrics_directory, "SYSTEMD", tmp_path / "systemd")
    for name in present:
        (tmp_path / name).mkdir()
    assert [place.name for place in places(tmp_path / "data")] == expected


def test_a_place_that_cannot_be_written_is_passed_over(tmp_path):
    (file := tmp_path / "file").touch()
    with shared_metrics([file / "data", tmp_path / "other"]):
        assert chosen().parent == tmp_path / "other"
    assert list((tmp_path / "other").iterdir()) == []
    with (
        pytest.raises(CommandError, match=r"file/data \(Not a dir"),
        shared_metrics([file / "data"]),
    ):
        pass


def test_only_what_nobody_holds_is_removed(tmp_path):
    with shared_metrics([tmp_path]):
        held = chosen()
        (abandoned := tmp_path / "ludo-metrics-old").mkdir()
        (abandoned / "lock").touch()
        with shared_metrics([tmp_path]):
            assert set(tmp_path.iterdir()) == {held, chosen()}


def directory_of(service):
    worker = service.processes()[1]
    paths = (Path(mapped.path) for mapped in worker.memory_maps())
    return next(path.parent for path in paths if path.suffix == ".db")


@pytest.mark.slow
def test_the_files_are_not_temporary_ones_and_the_next_start_clears_up_after_a_kill(
    redis_server, tmp_path
):
    arguments = ("--redis-url", redis_server.url)
    env = {"LUDO_DATA_DIR": str(tmp_path)}
    with Service(*arguments, env=env) as killed:
        left = directory_of(killed)
        assert left.parent in places(tmp_path)
    with Service(*arguments, env=env) as service:
        own = directory_of(service)
        assert (left.exists(), own.exists()) == (False, True)
        service.stop()
        assert not own.exists()
