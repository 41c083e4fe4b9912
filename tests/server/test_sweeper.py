import threading
from contextlib import closing

import pytest
from redis.crc import key_slot

from ludo.server.sweeper import Sweeper
from ludo.store import keys
from ludo.store.due import DueQueue
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database
from tests.support.redis_groups import Cluster, ask
from tests.support.waiting import wait_until


def test_a_shard_that_refuses_writes_does_not_hold_up_the_others(redis_server):
    class PartlyRefusing(DueQueue):
        def lease(self, shard, most):
            if shard == 1:
                raise Unavailable("MISCONF")
            return super().lease(shard, most)

    done, stopping = [], threading.Event()
    with closing(Database(redis_server.url, 5)) as database:
        queue = PartlyRefusing(database, "sweeper-test")
        database.call("ZADD", queue.key(1), 1, "most overdue")
        database.call("ZADD", queue.key(2), 2, "next")
        threading.Thread(target=Sweeper(queue, done.append, 1).run, args=[stopping]).start()
        try:
            assert wait_until(lambda: done)[0].name == "next"
        finally:
            stopping.set()


def test_a_timer_whose_lease_is_not_used_is_due_again_in_a_second(own_redis):
    with closing(Database(own_redis.url, 30)) as database:
        queue = DueQueue(database, keys.TIMERS)
        database.call("ZADD", queue.key(1), 1, "game")
        lease = queue.lease(1, 1)
        assert lease.next_due == lease.now + 1000


@pytest.mark.slow
def test_a_slot_that_is_not_served_does_not_hide_the_work_on_the_others(tmp_path):
    with Cluster(tmp_path) as cluster, closing(Database(cluster.url, 30)) as database:
        queue = DueQueue(database, keys.TIMERS)
        database.call_many([("ZADD", queue.key(shard), 1, "game") for shard in range(keys.SHARDS)])
        slot = key_slot(queue.key(0).encode())
        ask(cluster.owner(slot), "CLUSTER", "DELSLOTS", slot)
        assert set(queue.earliest()[1]) == set(range(1, keys.SHARDS))
