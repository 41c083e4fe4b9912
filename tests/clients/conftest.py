from contextlib import ExitStack

import pytest

from ludo_client import Ludo
from tests.clients.network import Network


@pytest.fixture
def connect(ludo_service):
    with ExitStack() as stack:
        yield lambda url=ludo_service.url, **options: stack.enter_context(Ludo(url, **options))


@pytest.fixture
def app(connect, ludo_service):
    return connect(key=ludo_service.app_key)


@pytest.fixture
def guest(connect, ludo_service):
    def sign_in(**options):
        ludo = connect(**options)
        ludo.id = ludo.guest(ludo_service.app_id)["id"]
        return ludo

    return sign_in


@pytest.fixture
def line(ludo_service):
    """A way to the service that loses the requests whose actions are in its `cut`."""
    with Network(ludo_service.url, lambda call: "lose_request" * (call.action in it.cut)) as it:
        it.cut = set()
        yield it
