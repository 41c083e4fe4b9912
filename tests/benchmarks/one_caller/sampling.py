"""What one request of a case costs, and what the limiter takes for it."""

import re
import threading
import time
from contextlib import contextmanager, suppress
from itertools import repeat
from typing import NamedTuple

from ludo.store.keys import BOT_WORK, FAST_BOTS, SHARDS
from tests.benchmarks.one_caller.client import Limited
from tests.benchmarks.servers import cpu_seconds, redis_cpu_seconds
from tests.support.waiting import wait_until

SECONDS = 0.5
MOST_PREPARED = 30
BOT_QUEUES = [f"ludo:{{{n}}}:{name}" for n in range(SHARDS) for name in (BOT_WORK, FAST_BOTS)]
# Not `used_memory`, which counts buffers that come and go: scaling would make much of them.
# A stream goes by its dump, since it reserves 4 KB at a time, which a short sample would misjudge.
BYTES_IN_KEYS = """
local total = 0
for _, key in ipairs(redis.call('KEYS', '*')) do
  if redis.call('TYPE', key).ok == 'stream' then
    total = total + #redis.call('DUMP', key)
  else
    total = total + (redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0) or 0)
  end
end
return total
"""


class Sample(NamedTuple):
    cpu_seconds: list[float]  # of the worker, the renderer and Redis
    redis_bytes: float
    worker_bytes: int
    limit: str | None
    share: float  # of that allowance


def sample(site, case):
    address = site.new_address()
    first, last, requests = _prepare(site, case)
    site.replace_a_grown_worker()
    site.allowances.refill()
    site.allowances.written()
    with _peak_growth(site.worker) as growth:
        # The first request warms the worker, and shows which allowances pay.
        site.client.send(first, address)
        _wait_for_bots(site)
        site.allowances.hold(site.allowances.written())
        bytes_before, cpu_before = _stored(site), _cpu(site)
        sent = _send(site, requests, address)
        _wait_for_bots(site)
        cpu = [(b - a) / sent for a, b in zip(cpu_before, _cpu(site), strict=True)]
        stored = (_stored(site) - bytes_before) / sent
    limit, share = _tightest_limit(site, last, address)
    return Sample(cpu, stored, max(growth), limit, share / sent)


def _prepare(site, case):
    """A request to begin with, one to be refused, and those to measure."""
    first = case.prepare(site)
    if not case.works_once:
        return first, first, repeat(first, 1 if site.quick else case.most_requests)
    until = time.monotonic() + SECONDS
    last, requests = case.prepare(site), [case.prepare(site)]
    while not site.quick and len(requests) < MOST_PREPARED and time.monotonic() < until:
        requests.append(case.prepare(site))
    return first, last, requests


def _send(site, requests, address):
    sent, until = 0, time.monotonic() + SECONDS
    with suppress(Limited):
        for request in requests:
            site.client.send(request, address)
            sent += 1
            # Bots that are left playing would make the sample last far longer.
            if time.monotonic() > until or (sent == 1 and _bots_are_playing(site)):
                break
    return sent


def _tightest_limit(site, request, address):
    """An allowance counts only if the request is refused without it. The refusal names it."""
    for key, share in sorted(site.allowances.spent().items(), key=lambda item: -item[1]):
        if not share:
            break
        site.allowances.refill()
        site.allowances.use_up(key)
        try:
            site.client.send(request, address)
        except Limited as refusal:
            return re.sub(r"^Too m\w+ |[:.].*", "", str(refusal)), share
        finally:
            site.allowances.refill()
        _wait_for_bots(site)
    return None, 0


def _stored(site):
    return site.redis.client.eval(BYTES_IN_KEYS, 0)


def _cpu(site):
    return (
        cpu_seconds(site.worker),
        sum(map(cpu_seconds, site.worker.children())),
        redis_cpu_seconds(site.redis),
    )


def _bots_are_playing(site):
    return site.redis.client.exists(*BOT_QUEUES)


def _wait_for_bots(site):
    wait_until(lambda: not _bots_are_playing(site), timeout=120, what="the bots to finish")


@contextmanager
def _peak_growth(process):
    """Yields a list of how far the process has grown, which a thread keeps adding to."""
    first, growth, done = process.memory_info().rss, [0], threading.Event()

    def watch():
        while not done.wait(0.01):
            growth.append(process.memory_info().rss - first)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield growth
    finally:
        done.set()
        watcher.join()
