import pytest

from tests.support.gunicorn import NEVER, gunicorn
from tests.support.redis_server import RedisServer


@pytest.fixture(scope="session")
def hurried(redis_server):
    """A service whose waits are all short."""
    linger = {"LUDO_STREAM_LINGER_SECONDS": "2"}
    with gunicorn(redis_server, env=linger, heartbeat=0.2, recheck=0.3, stall=0.3) as api:
        yield api


@pytest.fixture(scope="session")
def frail_redis(tmp_path_factory):
    """Tests may harm it, and leave it running."""
    with RedisServer(tmp_path_factory.mktemp("frail"), "--appendonly", "yes") as server:
        yield server


@pytest.fixture(scope="session")
def unaided(frail_redis):
    """A service with no heartbeat or recheck to cover for a fault in its quicker paths."""
    with gunicorn(frail_redis, heartbeat=NEVER, recheck=NEVER) as api:
        yield api
