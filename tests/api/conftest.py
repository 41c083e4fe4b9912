import pytest

from tests.support.client import new_app
from tests.support.parlour import Parlour


@pytest.fixture
def key(redis_server):
    """Of an app of the test's own."""
    return new_app(redis_server.url)[1]


@pytest.fixture
def other_key(redis_server):
    return new_app(redis_server.url)[1]


@pytest.fixture
def parlour(stopped):
    return Parlour(stopped, stopped.redis.url)
