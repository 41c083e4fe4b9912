"""The load: real four-seat games, all at once, each on a connection of its own."""

import asyncio
import random
import time

from tests.benchmarks.connection import connect, get, post

PAUSE_SECONDS = 0.005  # between timed reads, so that they are no load themselves


def create_games(url, count, preset="standard"):
    """Returns the reply to each creation."""

    async def create(send, body):
        return await send(post("/v1/games", body))

    return _at_once(url, create, [{"rules": {"preset": preset}}] * count)


def play_games(url, created):
    """Plays random legal moves to the end. Returns each game's requests, one an action."""
    return _at_once(url, _play, created)


def replay_games(url, played):
    """Sends the requests of games already played, in the same way."""
    _at_once(url, _replay, played)


def next_action(game, seat_tokens):
    """The request for a roll, or for a random legal move."""
    turn = game["turn"]
    body = {"expected_version": game["version"]}
    if turn["phase"] == "move":
        body["piece"] = random.choice(turn["legal_moves"])["piece"]
    return post(f"/v1/games/{game['id']}/{turn['phase']}", body, seat_tokens[turn["color"]])


async def time_reads(send, game_id, seconds):
    """Reads a game again and again for so long. Returns the seconds that each read took."""
    delays, until = [], time.perf_counter() + seconds
    while (start := time.perf_counter()) < until:
        await send(get(f"/v1/games/{game_id}"))
        delays.append(time.perf_counter() - start)
        await asyncio.sleep(PAUSE_SECONDS)
    return delays


async def _play(send, created):
    game, requests = created["game"], []
    while game["status"] == "active":
        requests.append(next_action(game, created["seat_tokens"]))
        game = (await send(requests[-1]))["game"]
    if game["status"] != "finished":
        raise RuntimeError(f"a game ended as {game['status']}")
    return requests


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
