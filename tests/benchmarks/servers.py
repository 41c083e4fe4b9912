"""The processes that are measured."""

import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.redis_server import RedisServer
from tests.support.service import Service


class Floor(Service):
    command = (sys.executable, "-P", str(Path(__file__).with_name("floor.py")))


@contextmanager
def ludo_on_redis():
    """Yields a service with one worker, and the empty Redis that only it uses."""
    with (
        TemporaryDirectory(prefix="ludo-benchmark-") as directory,
        RedisServer(Path(directory)) as redis,
        Service("--redis-url", redis.url) as service,
    ):
        yield service, redis


def worker_cpu_seconds(service):
    return cpu_seconds(worker_of(service))


def cpu_seconds(process):
    times = process.cpu_times()
    return times.user + times.system


def redis_cpu_seconds(redis):
    info = redis.client.info("cpu")
    return info["used_cpu_user"] + info["used_cpu_sys"]


def worker_of(service):
    _master, worker = service.processes()
    return worker


def cpu_meter(read_cpu):
    """Returns a function that gives the per cent of a core used since now."""
    began, used = time.monotonic(), read_cpu()
    return lambda: 100 * (read_cpu() - used) / (time.monotonic() - began)
