import pytest

from tests.support.client import Api
from tests.support.service import Service


@pytest.fixture(scope="session")
def service(redis_server):
    with Service("--redis-url", redis_server.url, env={"LUDO_RATE_LIMITS": "off"}) as service:
        yield service


@pytest.fixture(scope="session")
def live_api(service):
    return Api(service.url)
