"""The processes that are measured."""

import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.redis_server import RedisServer
from tests.support.service import Service
from tests.support.tools import run


class Floor(Service):
    command = (sys.executable, "-P", str(Path(__file__).with_name("floor.py")))


@contextmanager
def ludo_on_redis(**env):
    """Yields a service with one worker, and the empty Redis that only it uses."""
    with (
        TemporaryDirectory(prefix="ludo-benchmark-") as directory,
        RedisServer(Path(directory)) as redis,
        Service("--redis-url", redis.url, env=env) as service,
    ):
        yield service, redis


def new_key(redis, name="benchmark", **env):
    """Of a new app."""
    command = ("-P", "-m", "ludo", "apps", "create", name, "--redis-url", redis.url)
    return run(sys.executable, *command, **env).split()[-1]


@contextmanager
def on_a_core_apart(*servers):
    """Gives these processes one core, and the driver with its other children the rest."""
    if not hasattr(os, "sched_getaffinity") or len(cores := sorted(os.sched_getaffinity(0))) < 2:
        yield
        return
    driver = psutil.Process()
    for process in (driver, *driver.children(recursive=True)):
        for thread in process.threads():
            os.sched_setaffinity(thread.id, cores[:1] if process in servers else cores[1:])
    try:
        yield
    finally:
        driver.cpu_affinity(cores)


def worker_megabytes(service):
    return worker_of(service).memory_info().rss / 1e6


def worker_cpu_seconds(service):
    return cpu_seconds(worker_of(service))


def cpu_seconds(process):
    times = process.cpu_times()
    return times.user + times.system


def redis_cpu_seconds(redis):
    return redis_total(redis, "used_cpu_user", "used_cpu_sys")


def redis_total(redis, *facts):
    """The sum of these facts from INFO, over a server or all of a cluster's."""
    infos = [server.client.info() for server in getattr(redis, "servers", [redis])]
    return sum(info[fact] for info in infos for fact in facts)


def worker_of(service):
    _master, worker = service.processes()
    return worker


def cpu_meter(read_cpu):
    """Returns a function that gives the per cent of a core used since now."""
    began, used = time.monotonic(), read_cpu()
    return lambda: 100 * (read_cpu() - used) / (time.monotonic() - began)
