"""Scales a sample to a minute of such requests."""

from typing import NamedTuple

from tests.benchmarks.one_caller.case import Case

NO_LIMIT = "no limit"
MEGABYTE = 1_000_000


class Minute(NamedTuple):
    case: Case
    limit: str
    allowed: float  # requests
    requests: float  # fewer, if a worker cannot serve all that are allowed
    cpu_seconds: float
    redis_megabytes: float
    worker_megabytes: float


def minute_of(case, sample, supply=None):
    """`supply` is the minute of the case that makes what this one uses up."""
    limits = [(float("inf"), NO_LIMIT)]
    if sample.share:
        limits.append((1 / sample.share, sample.limit))
    if supply:
        limits.append((supply.allowed * case.times_for_each, supply.limit))
    allowed, limit = min(limits, key=lambda pair: pair[0])
    # The worker, the renderer and Redis each have one core at most.
    requests = min(allowed, 60 / max(sample.cpu_seconds))
    return Minute(
        case,
        limit,
        allowed,
        requests,
        requests * sum(sample.cpu_seconds),
        requests * max(sample.redis_bytes, 0) / MEGABYTE,
        sample.worker_bytes / MEGABYTE,
    )
