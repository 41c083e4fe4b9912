"""An action's cost beside that of the latest release, which is taken from the git history."""

import asyncio
import subprocess
from contextlib import AsyncExitStack, ExitStack, contextmanager
from operator import itemgetter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from tests.benchmarks.connection import connect
from tests.benchmarks.driver import create_games, play
from tests.benchmarks.figures import Figure, ratio_figures
from tests.benchmarks.servers import ludo_on_redis, on_a_core_apart, worker_cpu_seconds, worker_of

RELEASE = "e8e44ef"  # 1.1.0
ROUNDS = 7
ACTIONS_A_ROUND = 3200
ACTIONS_A_TURN = 10  # in each game. A shared machine's speed drifts within a second.
WORKLOADS = {"16 games at once": 16, "one game at a time": 1}


@contextmanager
def released_source(commit=RELEASE):
    """Yields a folder to put on PYTHONPATH, or None in a checkout that lacks the history."""
    command = ["git", "archive", f"{commit}:service"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        click.echo(f"The comparison with the release is skipped: no commit {commit}.", err=True)
        yield None
        return
    with TemporaryDirectory(prefix="ludo-release-") as directory:
        subprocess.run(["tar", "-x", "-C", directory], input=archive.stdout, check=True)
        yield directory


def measure(quick):
    rounds, actions = (1, 160) if quick else (ROUNDS, ACTIONS_A_ROUND)
    with released_source() as source:
        if source is None:
            return
        costs = [side_by_side([{}, {"PYTHONPATH": source}], actions, n) for n in range(rounds)]
    for name in WORKLOADS:
        ours, released = zip(*(cost[name] for cost in costs), strict=True)
        yield Figure(f"{name}: CPU an action", median(ours), "µs")
        yield Figure("  the release's", median(released), "µs")
        yield from ratio_figures("  over the release", ours, released, at_most=1)


def side_by_side(environments, actions, seed):
    """By workload, each service's cost. They are started anew, since no two processes are alike."""
    with ExitStack() as stack:
        services = [stack.enter_context(ludo_on_redis(**env))[0] for env in environments]
        stack.enter_context(on_a_core_apart(*map(worker_of, services)))
        _costs(services, 16, actions // 5, "opens connections, loads scripts and warms caches")
        return {name: _costs(services, games, actions, seed) for name, games in WORKLOADS.items()}


def _costs(services, at_once, actions, seed):
    """All play the first actions of the same seeded games, in turns."""
    turns = min(actions // at_once // ACTIONS_A_TURN, 20) or 1
    count = max(actions // (turns * ACTIONS_A_TURN), at_once)
    bodies = [{"test": {"seed": f"{seed} {number}"}} for number in range(count)]
    created = [create_games(service.url, count, iter(bodies).__next__) for service in services]

    async def take_turns():
        async with AsyncExitStack() as stack:
            sends = [
                [await stack.enter_async_context(connect(service.url)) for _ in range(at_once)]
                for service in services
            ]
            for first in range(0, count, at_once):
                for _ in range(turns):
                    for each_send, games in zip(sends, created, strict=True):
                        await asyncio.gather(*map(take_turn, each_send, games[first:]))

    def take_turn(send, game):
        return play(send, game, most=ACTIONS_A_TURN, choose=itemgetter(0))

    before = list(map(worker_cpu_seconds, services))
    asyncio.run(take_turns())
    played = count * turns * ACTIONS_A_TURN
    return [
        (worker_cpu_seconds(s) - b) * 1e6 / played for s, b in zip(services, before, strict=True)
    ]
