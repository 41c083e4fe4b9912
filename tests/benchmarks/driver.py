"""The load: real four-seat games, all at once, each on a connection of its own."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from functools import partial

from tests.benchmarks.connection import connect, get, listen, post

CONNECTIONS = 16
PAUSE_SECONDS = 0.005  # between timed reads, so that they are no load themselves


def create_games(url, count, body=dict, token=None):
    """Returns the reply to each creation. `body` is called once for each."""

    async def create():
        async with connect(url) as send:
            return [await send(post("/v1/games", body(), token)) for _ in range(count)]

    return asyncio.run(create())


def table_of_an_app():
    """The dearest kind of game to store: each action also moves a timer and index entries."""
    seats = [{"name": "Asha", "external_id": f"{random.getrandbits(64):x}"} for _ in range(4)]
    return {"seats": seats, "clock": {"seconds": 60}}


def play_games(url, created, listeners=(), **how):
    """Plays random legal moves to the end. Returns each game's requests, one an action."""
    return _at_once(url, partial(play, listeners=listeners, **how), created)


def replay_games(url, played):
    """Sends the requests of games already played, in the same way."""
    _at_once(url, _replay, played)


def for_each(url, talk, items):
    """The result of `await talk(send, item)` for each item, over a few connections at once."""
    results, left = {}, enumerate(items)

    async def work(send, _):
        for index, item in left:
            results[index] = await talk(send, item)

    _at_once(url, work, range(CONNECTIONS))
    return [results[index] for index in sorted(results)]


async def play(send, created, listeners=(), most=None, choose=random.choice):
    """Follows the game on a stream from each URL of `listeners`, and keeps `created` up to date.

    An action is done when every listener has it.
    """
    async with AsyncExitStack() as stack:
        game, requests = created["game"], []
        streams = [await stack.enter_async_context(listen(url, game["id"])) for url in listeners]
        while game["status"] == "active" and len(requests) != most:
            requests.append(next_action(game, created["seat_tokens"], choose))
            reply = await send(requests[-1])
            for receive in streams:
                if (await receive())["events"] != reply["events"]:
                    raise RuntimeError("a stream did not bring the action's events")
            game = created["game"] = reply["game"]
    if game["status"] not in ("active", "finished"):
        raise RuntimeError(f"a game ended as {game['status']}")
    return requests


def next_action(game, seat_tokens, choose=random.choice):
    """The request for a roll, or for a random legal move."""
    turn = game["turn"]
    if game["auto_roll"] and turn["phase"] == "roll":  # a long run of rolls outlasts its request
        return get(f"/v1/games/{game['id']}/events?after={game['version']}&wait=25")
    body = {"expected_version": game["version"]}
    if turn["phase"] == "move":
        body["piece"] = choose(turn["legal_moves"])["piece"]
    return post(f"/v1/games/{game['id']}/{turn['phase']}", body, seat_tokens[turn["color"]])


async def time_reads(send, game_id, seconds):
    """Reads a game again and again for so long. Returns the seconds that each read took."""
    delays, until = [], time.perf_counter() + seconds
    while (start := time.perf_counter()) < until:
        await send(get(f"/v1/games/{game_id}"))
        delays.append(time.perf_counter() - start)
        await asyncio.sleep(PAUSE_SECONDS)
    return delays


async def _replay(send, requests):
    for request in requests:
        await send(request)


def _at_once(url, talk, items):
    async def one(item):
        async with connect(url) as send:
            return await talk(send, item)

    async def every():
        return await asyncio.gather(*map(one, items))

    return asyncio.run(every())
