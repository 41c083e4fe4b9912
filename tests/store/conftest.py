import pytest

from ludo.store.redis.database import Database
from tests.support.redis_server import RedisServer


@pytest.fixture(scope="package", params=["single", "cluster"])
def server(request, tmp_path_factory):
    """A cluster of one node refuses a script whose keys span slots, as a larger one would."""
    directory = tmp_path_factory.mktemp("store")
    with RedisServer(directory, cluster=request.param == "cluster") as server:
        yield server


@pytest.fixture
def database(server):
    server.client.flushall()
    database = Database(server.url, timeout=5)
    yield database
    database.close()


@pytest.fixture
def api(make_api, server, database):
    return make_api(redis_url=server.url)
