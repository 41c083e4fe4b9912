import pytest

from tests.support.client import Api
from tests.support.redis_server import RedisServer
from tests.support.service import Service

METRICS_TOKEN = "for-the-operator"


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
