"""A service in this process whose time, and whose timers, move only when a test says so."""

from operator import itemgetter

from ludo.api import build
from ludo.server import loops
from ludo.settings import Settings
from ludo.store import scripts
from ludo.store.queues import Job
from ludo.store.services import Services
from tests.support.client import Api

MOST_FIRINGS = 20_000


class StoppedApi(Api):
    """Its Redis must be one that no other service attends."""

    def __init__(self, redis, **settings):
        self.services = Services(
            Settings(**{"redis_url": redis.url, "rate_limits": False} | settings)
        )
        super().__init__(build(self.services))
        self.redis, database = redis, self.services.database
        run = database.run

        def run_at_now(script, *arguments, **options):
            reply = run(script, *arguments, **options)
            if script is scripts.LOAD:
                return [self.now // 1000, self.now % 1000 * 1000, *reply[2:]]
            return reply

        database.run, database.now = run_at_now, lambda: self.now
        self._set_time()

    def reset(self):
        self.redis.client.flushall()
        self.services.cache.clear()
        self._set_time()

    def _set_time(self):
        self.now = (self.redis.client.time()[0] + 60) * 1000  # or the feed would be ahead of it

    def close(self):
        self.services.close()

    def skip(self, seconds):
        """As if every worker had been down for so long."""
        self.now += round(seconds * 1000)

    def wait(self, seconds):
        """Each timer on the way fires at its own time."""
        until = self.now + round(seconds * 1000)
        for _ in range(MOST_FIRINGS):
            due, job, queue = min(self._timers(), key=itemgetter(0), default=(until + 1, 0, 0))
            if due > until:
                self.now = until
                return
            self.now = max(self.now, due)
            loops.attend(self.services, queue, job)
        raise AssertionError(f"The timer of {job} fires for ever.")

    def _timers(self):
        queues, client = self.services.queues, self.redis.client
        for queue in (queues.timers, queues.bots):
            for key in map(bytes.decode, client.keys(f"*:queue:{queue.name}")):
                [(name, due)] = client.zrange(key, 0, 0, withscores=True)
                yield (
                    int(due),
                    Job(int(key.partition("{")[2].partition("}")[0]), name.decode()),
                    queue,
                )
