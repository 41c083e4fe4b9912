"""What a whole four-seat game costs, when clients roll and when the service does."""

from statistics import median

from tests.benchmarks.driver import create_games, play_games
from tests.benchmarks.figures import Figure, ratio_figures
from tests.benchmarks.servers import ludo_on_redis, on_a_core_apart, worker_cpu_seconds, worker_of

BY_HAND, AUTOMATIC = "by hand", "with auto_roll and auto_move"
WAYS = {BY_HAND: {}, AUTOMATIC: {"auto_roll": True, "auto_move": True}}


def measure(quick):
    rounds, games = (1, 1) if quick else (5, 16)
    with ludo_on_redis() as (service, _), on_a_core_apart(worker_of(service)):
        costs = [{way: _cost(service, games, WAYS[way]) for way in WAYS} for _ in range(rounds)]
    cpu = {}
    for way in WAYS:
        requests, cpu[way] = zip(*(cost[way] for cost in costs), strict=True)
        yield Figure(f"a game {way}: requests", sum(requests) / rounds)
        yield Figure("  the worker's CPU", median(cpu[way]), "ms")
    yield from ratio_figures("  over a game by hand", cpu[AUTOMATIC], cpu[BY_HAND])


def _cost(service, games, body):
    """Requests and CPU milliseconds a game, its creation included."""
    before = worker_cpu_seconds(service)
    played = play_games(service.url, create_games(service.url, games, lambda: body))
    return 1 + sum(map(len, played)) / games, (worker_cpu_seconds(service) - before) * 1000 / games
