import pytest
from hypothesis import settings as hypothesis_settings

from ludo.app import create_app
from ludo.settings import Settings

pytest.register_assert_rewrite("tests.support")

from tests.support.client import Api  # noqa: E402
from tests.support.redis_groups import Cluster  # noqa: E402
from tests.support.redis_server import RedisServer  # noqa: E402
from tests.support.service import Service  # noqa: E402

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--redis",
        choices=["single", "cluster"],
        default="single",
        help="what tests/api, tests/live, tests/feed and tests/webhooks run on",
    )


@pytest.fixture(scope="session")
def new_redis(pytestconfig):
    """The kind of Redis that `--redis` names."""
    return Cluster if pytestconfig.getoption("redis") == "cluster" else RedisServer


@pytest.fixture(scope="session")
def redis_server(new_redis, tmp_path_factory):
    """Shared by tests, which keep out of each other's way by making their own games."""
    with new_redis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def own_redis(new_redis, tmp_path):
    """For a test that harms its Redis, or must know all that is in it."""
    with new_redis(tmp_path / "redis", "--appendonly", "yes") as server:
        yield server


@pytest.fixture(scope="session")
def api(redis_server):
    app = create_app(Settings(redis_url=redis_server.url, rate_limits=False))
    yield Api(app)
    app.extensions["ludo"].close()


@pytest.fixture
def make_api(redis_server):
    """Makes a service in this process, with settings of the test's own."""
    apps = []

    def make(**settings):
        apps.append(
            create_app(Settings(**{"redis_url": redis_server.url, "rate_limits": False} | settings))
        )
        return Api(apps[-1])

    yield make
    for app in apps:
        app.extensions["ludo"].close()


@pytest.fixture(scope="session")
def two_services(redis_server):
    """Clients of two real service processes on one Redis."""
    arguments = ("--redis-url", redis_server.url)
    with Service(*arguments) as one, Service(*arguments) as other:
        yield Api(one.url), Api(other.url)
