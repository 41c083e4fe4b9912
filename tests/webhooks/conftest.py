from contextlib import ExitStack
from ipaddress import ip_network

import pytest

from ludo.app import create_app
from ludo.settings import Settings
from tests.support.client import Api
from tests.support.receiver import Receiver
from tests.webhooks.helpers import Customer


@pytest.fixture(scope="session")
def delivering(new_redis, tmp_path_factory):
    """On a Redis of its own, since any worker may deliver and the others refuse loopback."""
    with new_redis(tmp_path_factory.mktemp("webhooks")) as redis:
        allow = (ip_network("127.0.0.1"),)
        app = create_app(Settings(redis_url=redis.url, rate_limits=False, webhook_allow=allow))
        yield Api(app), app.extensions["ludo"]
        app.extensions["ludo"].close()


@pytest.fixture
def services(delivering):
    return delivering[1]


@pytest.fixture
def new_customer(delivering, services):
    made = []

    def make():
        made.append(Customer(delivering[0], services.settings.redis_url))
        return made[-1]

    yield make
    for customer in made:
        customer.leave(services)


@pytest.fixture
def customer(new_customer):
    return new_customer()


@pytest.fixture
def receiver():
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Receiver(*args, **options))
