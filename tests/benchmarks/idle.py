"""What a worker costs when it has nothing to do but look for timers."""

import time
from functools import partial

from tests.benchmarks.driver import create_games
from tests.benchmarks.figures import Figure
from tests.benchmarks.servers import cpu_meter, ludo_on_redis, redis_cpu_seconds, worker_cpu_seconds

SECONDS = 30


def measure(quick):
    with ludo_on_redis() as (service, redis):
        create_games(service.url, 1)  # so that the worker has finished starting
        worker_cpu = cpu_meter(partial(worker_cpu_seconds, service))
        redis_cpu = cpu_meter(partial(redis_cpu_seconds, redis))
        time.sleep(0.1 if quick else SECONDS)
        return [
            Figure("an idle worker's CPU", worker_cpu(), "%", under=2),
            Figure("Redis's CPU", redis_cpu(), "%"),
        ]
