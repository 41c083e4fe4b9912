"""What a roll or a move costs, beside bare Flask and boardgame.io, in alternating rounds."""

import time
from contextlib import ExitStack
from functools import partial
from statistics import median

import click

from tests.benchmarks.costs import Cost, cost_of_playing
from tests.benchmarks.driver import create_games, play_games, replay_games
from tests.benchmarks.figures import Figure, ratio_figures
from tests.benchmarks.peer import peer_on_redis, why_not
from tests.benchmarks.servers import (
    Floor,
    ludo_on_redis,
    on_a_core_apart,
    redis_cpu_seconds,
    worker_cpu_seconds,
    worker_of,
)

ROUNDS = 5
GAMES_A_ROUND = 16
ACTIONS_A_TURN = 100  # in each game
LISTENERS = 4

ALONE, FLOOR = "Ludo", "bare Flask"
HEARD, PEER = "Ludo with four listeners", "boardgame.io"


def measure(quick, peer_folder=None):
    rounds, games = (1, 1) if quick else (ROUNDS, GAMES_A_ROUND)
    with ExitStack() as stack:
        service, redis = stack.enter_context(ludo_on_redis())
        floor = stack.enter_context(Floor("--redis-url", redis.url))
        servers, peer = [worker_of(service), worker_of(floor)], None
        if reason := why_not(peer_folder):
            click.echo(f"The comparison with boardgame.io is skipped: {reason}.", err=True)
        else:
            peer = stack.enter_context(peer_on_redis(peer_folder))
            servers.append(peer.process)
        stack.enter_context(on_a_core_apart(*servers))

        play_a_round = partial(_round, service, redis, floor, peer, games)
        if not quick:
            play_a_round()  # opens connections, loads scripts, and warms caches and Node's compiler
        costs = [play_a_round() for _ in range(rounds)]
        round_trips = _round_trips(service, redis)

    def server(name):
        return [cost[name].server for cost in costs]

    for name in costs[0]:
        yield Figure(f"{name}: CPU an action", median(server(name)), "µs")
        if name != FLOOR:
            yield Figure("  its Redis's", median(cost[name].redis for cost in costs), "µs")
    yield from ratio_figures("Ludo over bare Flask", server(ALONE), server(FLOOR), at_most=3)
    if peer:
        name = "with four listeners, over boardgame.io"
        yield from ratio_figures(name, server(HEARD), server(PEER), at_most=3)
    yield Figure("Redis round trips an action", round(round_trips, 1), at_most=2)


def _round(service, redis, floor, peer, games):
    """Each one's cost. Whichever server is not under load sits idle."""
    costs = _beside_the_floor(service, redis, floor, create_games(service.url, games))
    created = create_games(service.url, games)
    listeners = [service.url] * LISTENERS
    costs[HEARD], _ = cost_of_playing([service], redis, created, listeners=listeners)
    if peer:
        costs[PEER] = peer.cost_of_playing(games)
    return costs


def _beside_the_floor(service, redis, floor, created):
    """They take turns every second or two, since a shared machine's speed drifts within a game."""

    def used():
        return worker_cpu_seconds(service), redis_cpu_seconds(redis), worker_cpu_seconds(floor)

    before, actions = used(), 0
    while active := [each for each in created if each["game"]["status"] == "active"]:
        played = play_games(service.url, active, most=ACTIONS_A_TURN)
        replay_games(floor.url, played)
        actions += sum(map(len, played))
    ours, stores, floors = ((b - a) * 1e6 / actions for a, b in zip(before, used(), strict=True))
    return {ALONE: Cost(ours, stores), FLOOR: Cost(floors)}


def _round_trips(service, redis):
    """In one game by itself, so that no two actions share one."""

    def writes_during(work):
        """Redis counts each write to a socket. One of them answered the first INFO."""
        began, before = time.monotonic(), redis.client.info()["total_writes_processed"]
        result = work()
        writes = redis.client.info()["total_writes_processed"] - before - 1
        return writes, time.monotonic() - began, result

    created = create_games(service.url, 1)
    writes, seconds, (played,) = writes_during(lambda: play_games(service.url, created))
    sweeps, _, _ = writes_during(lambda: time.sleep(seconds))  # these go on with no actions too
    return (writes - sweeps) / len(played)
