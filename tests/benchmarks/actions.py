"""What a roll or a move costs, beside bare Flask answering the same requests."""

from statistics import median
from typing import NamedTuple

from tests.benchmarks.driver import create_games, play_games, replay_games
from tests.benchmarks.figures import Figure
from tests.benchmarks.servers import Floor, ludo_on_redis, worker_cpu_seconds

ROUNDS = 7
GAMES_A_ROUND = 8


class Cost(NamedTuple):
    ludo: float
    floor: float
    redis: float
    round_trips: float


def measure(quick):
    rounds, games = (1, 1) if quick else (ROUNDS, GAMES_A_ROUND)
    with ludo_on_redis() as (service, redis), Floor("--redis-url", redis.url) as floor:
        _round(service, floor, redis, games)  # opens connections, loads scripts and warms caches
        costs = [_round(service, floor, redis, games) for _ in range(rounds)]
    typical = Cost(*map(median, zip(*costs, strict=True)))
    ratios = [cost.ludo / cost.floor for cost in costs]
    return [
        Figure("Ludo's CPU an action", typical.ludo * 1e6, "µs"),
        Figure("bare Flask's CPU a request", typical.floor * 1e6, "µs"),
        Figure("Ludo over bare Flask", median(ratios), "times", at_most=4),
        Figure("  in the best round", min(ratios), "times"),
        Figure("  in the worst round", max(ratios), "times"),
        Figure("Redis's CPU an action", typical.redis * 1e6, "µs"),
        Figure("Redis round trips an action", round(typical.round_trips, 2), at_most=2),
    ]


def _round(service, floor, redis, games):
    """The mean cost of an action. Whichever server is not under load sits idle."""
    created = create_games(service.url, games)
    before = redis.client.info()
    ludo_cpu, played = _cpu_of(service, play_games, created)
    after = redis.client.info()
    floor_cpu, _ = _cpu_of(floor, replay_games, played)
    rested = redis.client.info()

    def rise(name):
        return after[name] - before[name]

    redis_cpu = rise("used_cpu_user") + rise("used_cpu_sys")
    # Redis counts each reply that it writes to a socket. One of them answered the first INFO.
    round_trips = rise("total_writes_processed") - 1
    # The worker's sweeps for timers go on with or without actions, as they did while it sat idle.
    sweeps = rested["total_writes_processed"] - after["total_writes_processed"] - 1
    idle_time = rested["server_time_usec"] - after["server_time_usec"]
    round_trips -= sweeps * rise("server_time_usec") / idle_time
    actions = sum(map(len, played))
    return Cost(*(total / actions for total in (ludo_cpu, floor_cpu, redis_cpu, round_trips)))


def _cpu_of(service, drive, games):
    start = worker_cpu_seconds(service)
    result = drive(service.url, games)
    return worker_cpu_seconds(service) - start, result
