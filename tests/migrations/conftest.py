from contextlib import closing
from random import Random

import pytest

from ludo.migrations import running
from ludo.settings import Settings
from ludo.store.services import Services
from tests.migrations.dumping import CENTURY, LOOPBACK, read_dump, restore
from tests.migrations.killing import migrate_with_kills
from tests.support.receiver import Receiver
from tests.support.redis_server import RedisServer, free_port

FOR_EVER = {"feed_retention_seconds": CENTURY // 2}  # so that no stored feed item is too old


@pytest.fixture(scope="package", params=["killed at random", "on a cluster"])
def shared_server(request, tmp_path_factory):
    """A cluster of one node refuses a script whose keys span slots, as a larger one would."""
    is_cluster = request.param == "on a cluster"
    with RedisServer(tmp_path_factory.mktemp("migrations"), cluster=is_cluster) as server:
        server.is_killed = not is_cluster
        yield server


@pytest.fixture
def server(shared_server):
    shared_server.client.flushall()
    return shared_server


@pytest.fixture
def migrate(server, request):
    def run():
        with closing(Services(Settings(redis_url=server.url, **FOR_EVER))) as services:
            if server.is_killed:
                migrate_with_kills(services, Random(request.node.name))
            else:
                list(running.migrate(services, may_have_old_service=False))

    return run


@pytest.fixture
def upgrade(server, migrate):
    """Restores a dump and migrates it. Gives what its scene kept."""

    def run(name, receiver=None):
        restore(server.client, dump := read_dump(name), receiver)
        migrate()
        return dump

    return run


@pytest.fixture
def api(without_loops, server):
    return without_loops(server, **FOR_EVER)


@pytest.fixture
def make_service(make_api, server):
    """One that also attends to its queues."""
    return lambda **more: make_api(redis_url=server.url, webhook_allow=LOOPBACK, **FOR_EVER, **more)


@pytest.fixture
def receiver(server):
    with Receiver(port=free_port()) as receiver:
        yield receiver
        server.client.flushall()  # so that no webhook outlives its receiver
