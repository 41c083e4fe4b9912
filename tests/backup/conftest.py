import pytest

from tests.support.redis_server import RedisServer


@pytest.fixture
def source(tmp_path):
    with RedisServer(tmp_path / "source") as server:
        yield server


@pytest.fixture
def target(tmp_path):
    with RedisServer(tmp_path / "target") as server:
        yield server


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "games.ludo"
