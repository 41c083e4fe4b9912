import threading
from contextlib import closing

from ludo.server.sweeper import Sweeper
from ludo.store.due import DueQueue
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database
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
