"""Prometheus metrics. Workers share them through files in PROMETHEUS_MULTIPROC_DIR, if set."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)

_registry = CollectorRegistry()
if _directory := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
    Path(_directory).mkdir(mode=0o700, parents=True, exist_ok=True)

requests = Counter(
    "ludo_requests", "Requests answered.", ["method", "route", "status"], registry=_registry
)
request_seconds = Histogram(
    "ludo_request_duration_seconds",
    "Time until a reply began.",
    ["method", "route"],
    buckets=SECONDS,
    registry=_registry,
)
streams = Gauge(
    "ludo_streams", "Open streams and long polls.", multiprocess_mode="livesum", registry=_registry
)
timer_lateness = Histogram(
    "ludo_timer_lateness_seconds",
    "How long after it was due a timer fired.",
    buckets=SECONDS,
    registry=_registry,
)
webhook_attempts = Counter(
    "ludo_webhook_attempts", "Webhook deliveries tried.", ["outcome"], registry=_registry
)
games = Counter("ludo_games", "Games that have begun or ended.", ["event"], registry=_registry)
# So that each reads 0 until it happens, and no request has to create the counters' file.
webhook_attempts.labels("delivered")
for _event in ("started", "finished", "aborted"):
    games.labels(_event)


class RedisFigures(NamedTuple):
    webhook_backlog: int
    memory: Sequence[tuple[int, int]]  # of each primary: the bytes in use, and the limit


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    count, durations = _request_series(method, route, status)
    count.inc()
    durations.observe(seconds)


@cache
def _request_series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return requests.labels(method, route, status), request_seconds.labels(method, route)


def exposition(figures: RedisFigures | None) -> bytes:
    """The figures are None if Redis could not be asked."""
    return generate_latest(_all_workers()) + generate_latest(_FromRedis(figures))


class _FromRedis:
    def __init__(self, figures: RedisFigures | None) -> None:
        self._figures = figures

    def collect(self) -> Iterable[Metric]:
        figures = self._figures
        yield GaugeMetricFamily("ludo_redis_up", "Whether Redis answered.", figures is not None)
        if figures is None:
            return
        about = "Events not yet delivered, over all machines."
        yield GaugeMetricFamily("ludo_webhook_backlog", about, figures.webhook_backlog)
        used, limit = (
            GaugeMetricFamily(f"ludo_redis_memory_{name}_bytes", about, labels=["primary"])
            for name, about in (("used", "Memory in use."), ("limit", "Its maxmemory, or 0."))
        )
        # By number, since a scrape needs no credential by default, and an address is private.
        for number, (used_bytes, limit_bytes) in enumerate(figures.memory):
            used.add_metric([str(number)], used_bytes)
            limit.add_metric([str(number)], limit_bytes)
        yield from (used, limit)


def _all_workers() -> CollectorRegistry:
    if not (directory := os.environ.get("PROMETHEUS_MULTIPROC_DIR")):
        return _registry
    # A killed worker cannot say that its streams have ended.
    for file in Path(directory).glob("gauge_live*.db"):
        try:
            os.kill(pid := int(file.stem.rpartition("_")[2]), 0)
        except (ProcessLookupError, PermissionError):  # the latter: its pid is now a stranger's
            with suppress(FileNotFoundError):  # another worker was first
                mark_process_dead(pid)  # type: ignore[no-untyped-call]
    MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
    return registry
