import pytest

from tests.support.client import Api
from tests.support.service import Service


@pytest.fixture(scope="session")
def service(redis_server):
    env = {"LUDO_RATE_LIMITS": "off", "LUDO_WEBHOOK_ALLOW": "127.0.0.1"}
    with Service("--redis-url", redis_server.url, env=env) as service:
        yield service


@pytest.fixture(scope="session")
def live_api(service):
    return Api(service.url)
