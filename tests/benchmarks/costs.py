"""What some play costs, by the action."""

from typing import NamedTuple

from tests.benchmarks.driver import play_games
from tests.benchmarks.servers import redis_cpu_seconds, worker_cpu_seconds


class Cost(NamedTuple):
    """CPU microseconds an action."""

    server: float
    redis: float = 0.0


def cost_of_playing(services, redis, created, **how):
    """Plays on the first service and counts them all. Returns the cost and the requests sent."""

    def used():
        return sum(map(worker_cpu_seconds, services)), redis_cpu_seconds(redis)

    before = used()
    played = play_games(services[0].url, created, **how)
    actions = sum(map(len, played))
    rises = (end - start for start, end in zip(before, used(), strict=True))
    return Cost(*(rise * 1e6 / actions for rise in rises)), played
