import inspect
import re
import threading
from contextlib import closing

import pytest
from hypothesis import settings as hypothesis_settings

from ludo.api import build
from ludo.app import create_app
from ludo.settings import Settings
from ludo.store.services import Services

pytest.register_assert_rewrite("tests.support")

from tests.support.client import Api, new_app  # noqa: E402
from tests.support.parlour import Parlour, red_begins, seed_matchmaking  # noqa: E402
from tests.support.redis_groups import Cluster  # noqa: E402
from tests.support.redis_server import RedisServer  # noqa: E402
from tests.support.service import Service  # noqa: E402
from tests.support.time_travel import StoppedApi  # noqa: E402

METRICS_TOKEN = "for-the-operator"

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


# The everyday run leaves out these files, and the tests that are marked `slow`: browsers,
# generators, fault histories, benchmarks, long simulations, and most of what starts a service
# process or a group of Redis servers for one test.
SLOW_FILES = re.compile(
    r"tests/(web/|faults/|benchmarks/|bots/test_training|engine/test_random_play|test_testing"
    r"|clients/test_(bad_networks|installing|javascript|python)"
    r"|test_service/|backup/test_(during_play|redis_groups)"
    r"|contract/test_(fuzzing|generated_clients|reference_page)"
    r"|cli/test_(doctor|embedded\.|ephemeral|outside_bots|platforms|refusals|serving|workers)"
    r"|cli/test_deleted_data"
    r"|store/redis/test_(groups|urls|sentinel)|server/test_(overload|behind_nginx)"
    r"|games/live/test_(connections|trouble)|webhooks/test_processes)"
)
EVERYDAY = "not slow"


def pytest_configure(config):
    """A file or a folder that is named on the command line runs in full."""
    has_paths = config.args_source is pytest.Config.ArgsSource.ARGS
    if not (config.getoption("all") or has_paths or config.option.markexpr):
        config.option.markexpr = EVERYDAY


def is_slow(path, config):
    return SLOW_FILES.match(path.relative_to(config.rootpath).as_posix())


def pytest_ignore_collect(collection_path, config):
    """Importing a browser driver or a compiler would cost every process seconds."""
    if config.option.markexpr == EVERYDAY and is_slow(collection_path, config):
        return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if is_slow(item.path, config):
            item.add_marker(pytest.mark.slow)
    if config.getoption("redis") == "cluster":  # the others would run just as they do without it
        config.hook.pytest_deselected(items=[i for i in items if "new_redis" not in i.fixturenames])
        items[:] = [item for item in items if "new_redis" in item.fixturenames]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")
    parser.addoption(
        "--redis",
        choices=["single", "cluster"],
        default="single",
        help="the kind of Redis that the subjects' tests run on",
    )


@pytest.fixture
def intercept(monkeypatch):
    """Replaces a function for the test's own thread alone. Use it for a spy or an injected fault.

    The session's services go on with earlier tests' games in this process, so under a plain patch
    their loops would show up in the spy, or take the fault that was meant for the test.
    """
    own_thread, unreached = threading.current_thread(), set()

    def replace(owner, name, replacement):
        real = getattr(owner, name)
        unreached.add(real)

        def call(*arguments, **options):
            if threading.current_thread() is not own_thread:
                return real(*arguments, **options)
            unreached.discard(real)
            return replacement(*arguments, **options)

        takes_no_self = isinstance(inspect.getattr_static(owner, name), classmethod | staticmethod)
        monkeypatch.setattr(owner, name, staticmethod(call) if takes_no_self else call)

    yield replace
    assert not unreached, f"The test's own thread never called {unreached}."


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


@pytest.fixture
def without_loops():
    """Makes a service in this process that answers requests, and does nothing by itself."""
    all_services = []

    def make(redis, **settings):
        all_services.append(
            services := Services(Settings(redis_url=redis.url, rate_limits=False, **settings))
        )
        api = Api(build(services))
        api.services = services
        return api

    yield make
    for services in all_services:
        services.close()


@pytest.fixture(scope="session")
def stopped_session(tmp_path_factory):
    with (
        RedisServer(tmp_path_factory.mktemp("stopped")) as server,
        closing(StoppedApi(server)) as api,
    ):
        yield api


@pytest.fixture
def stopped(stopped_session):
    """A service on an empty Redis, whose time the test moves."""
    stopped_session.reset()
    return stopped_session


@pytest.fixture(scope="session")
def private_redis(tmp_path_factory):
    """Its timers and webhooks are attended by `two_workers` alone. Tests leave it running."""
    with RedisServer(tmp_path_factory.mktemp("operations")) as server:
        yield server


@pytest.fixture(scope="session")
def two_workers(private_redis):
    """A client, whose `service` is the process. Each request has a connection of its own."""
    env = {
        "LUDO_WORKERS": "2",
        "LUDO_LOG_LEVEL": "debug",
        "LUDO_METRICS_TOKEN": METRICS_TOKEN,
        "LUDO_WEBHOOK_ALLOW": "127.0.0.1",
        "LUDO_RATE_LIMITS": "on",
        "LUDO_TRUSTED_PROXIES": "127.0.0.1",
    }
    with Service("--redis-url", private_redis.url, env=env) as service:
        api = Api(service.url)
        api.http.headers["Connection"] = "close"
        api.service, api.metrics_token = service, METRICS_TOKEN
        yield api


@pytest.fixture
def key(redis_server):
    """Of an app of the test's own."""
    return new_app(redis_server.url)[1]


@pytest.fixture
def other_key(redis_server):
    return new_app(redis_server.url)[1]


@pytest.fixture
def parlour(stopped, monkeypatch):
    """Its matchmade games have seeded dice, with which red wins the roll-off."""
    seed_matchmaking(monkeypatch, is_wanted=red_begins)
    return Parlour(stopped, stopped.redis.url)
