import time

import pytest

from ludo.store import keys
from tests.faults.probe import Probe
from tests.support.redis_groups import ask
from tests.support.redis_server import RedisServer
from tests.support.waiting import wait_until


@pytest.mark.parametrize(
    ("harm", "heal"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
        ("ACL SETUSER default -rpush", "ACL SETUSER default +rpush"),
        ("CLIENT PAUSE 600000 WRITE", "CLIENT UNPAUSE"),
    ],
)
def test_an_outage_is_seen_and_never_said_to_last_longer_than_it_did(tmp_path, harm, heal):
    def scripts_run():
        return server.client.info("commandstats").get("cmdstat_eval", {"calls": 0})["calls"]

    unwritable = {}
    with RedisServer(tmp_path) as server, Probe([server.port], unwritable):
        ask(server, *harm.split())
        wait_until(lambda: len(unwritable) == keys.SHARDS)
        ask(server, *heal.split())
        healed, goal = time.time(), scripts_run() + 4 * keys.SHARDS
        wait_until(lambda: scripts_run() >= goal)
    assert max(map(max, unwritable.values())) < healed
