"""Each way to deploy Redis, as a nemesis and the run that it harms."""

from contextlib import contextmanager

from tests.faults.nemesis import Nemesis
from tests.faults.probe import Probe
from tests.faults.run import Run
from tests.support.proxy import LossyProxy
from tests.support.redis_groups import Cluster, ProxiedPair, SentinelGroup
from tests.support.redis_server import DURABLE, RedisServer

QUICK_TO_LOAD = ("--auto-aof-rewrite-min-size", "4mb")


@contextmanager
def single(directory, seed, **options):
    with (
        RedisServer(directory, *DURABLE, *QUICK_TO_LOAD) as server,
        LossyProxy(server.port) as proxy,
        Run([server.url, proxy.url], seed, **options) as run,
        Probe([server.port], run.history.unwritable),
    ):
        yield run.add_seekers(), Nemesis(run, server, proxy)


@contextmanager
def one_address(directory, seed, **options):
    with (
        ProxiedPair(directory) as pair,
        Run([pair.url] * 2, seed, **options) as run,
        Probe([pair.proxy.port], run.history.unwritable),
    ):
        yield run.add_seekers(), Nemesis(run, pair, pair.proxy)


def sentinel(directory, seed, **options):
    return _replicated(SentinelGroup(directory), seed, **options)


def cluster(directory, seed, **options):
    return _replicated(Cluster(directory, replicas=1), seed, **options)


def sentinel_without_wait(directory, seed, **options):
    return _replicated(SentinelGroup(directory), seed, replicas="0", may_rewind=True, **options)


@contextmanager
def _replicated(group, seed, **options):
    with (
        group,
        Run([group.url] * 2, seed, fails_over=True, **options) as run,
        Probe([server.port for server in group.servers], run.history.unwritable),
    ):
        # Seekers go by what they were last told, which a rewind can undo.
        yield run if run.history.may_rewind else run.add_seekers(), Nemesis(run, group)
