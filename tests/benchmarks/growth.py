"""Whether an action costs more in a long game, or among many stored games."""

import asyncio
from statistics import median

from tests.benchmarks.connection import connect, post
from tests.benchmarks.costs import cost_of_playing
from tests.benchmarks.driver import create_games, table_of_an_app
from tests.benchmarks.figures import Figure, ratio_figures
from tests.benchmarks.filling import FEW, MANY, filled_site
from tests.benchmarks.import_bodies import long_game
from tests.benchmarks.servers import ludo_on_redis, on_a_core_apart, worker_of

ROUNDS = 9
GAMES = 8
LONG_EVENTS = 15_000  # leaves room to play on below the limit of 20,000
ACTIONS_A_ROUND = 200  # in each game
HOME = 56
NO_MORE = 1.1  # what two like rounds may differ by


def measure(quick):
    rounds, games = (1, 1) if quick else (ROUNDS, GAMES)
    yield from _by_length(rounds, games, 3000 if quick else LONG_EVENTS)
    yield from _by_store(rounds, games, *((10, 20) if quick else (FEW, MANY)))


def _by_length(rounds, games, events):
    """The new games begin where the long ones stand, so that only their history differs."""
    with ludo_on_redis() as (service, redis), on_a_core_apart(worker_of(service)):
        old = asyncio.run(_import(service.url, long_game(events), games))
        body = _in_the_position_of(old[0]["game"])

        def cost(created):
            how = {"most": ACTIONS_A_ROUND, "choose": _short_of_home}
            return cost_of_playing([service], redis, created, **how)[0]

        costs = [
            (cost(create_games(service.url, games, lambda: body)), cost(old)) for _ in range(rounds)
        ]
    return _figures("in a new game", f"after {events:,} events", costs)


def _by_store(rounds, games, few, many):
    def cost(site):
        created = create_games(site.service.url, games, table_of_an_app, site.key)
        return cost_of_playing([site.service], site.redis, created, most=ACTIONS_A_ROUND)[0]

    with (
        filled_site(few) as small,
        filled_site(many) as large,
        on_a_core_apart(worker_of(small.service), worker_of(large.service)),
    ):
        costs = [(cost(small), cost(large)) for _ in range(rounds)]
    return _figures(f"among {few:,} games", f"among {many:,}", costs)


def _figures(small, large, costs):
    for part, whose in enumerate(("worker's", "Redis's")):
        bases, grown = ([cost[part] for cost in side] for side in zip(*costs, strict=True))
        yield Figure(f"{whose} CPU an action, {small}", median(bases), "µs")
        yield from ratio_figures(f"  {large}", grown, bases, at_most=NO_MORE)


async def _import(url, record, count):
    async with connect(url) as send:
        return [await send(post("/v1/games/import", {"record": record})) for _ in range(count)]


def _in_the_position_of(game):
    position = {
        seat["color"]: [piece["progress"] for piece in seat["pieces"]] for seat in game["seats"]
    }
    return {"rules": game["rules"], "test": {"position": position}}


def _short_of_home(moves):
    """With `bounce` a game then never ends: only pieces on one spot can be forced home."""
    spots = {move["from"] for move in moves}
    return min(moves, key=lambda move: (move["to"] == HOME, move["to"] in spots - {move["from"]}))
