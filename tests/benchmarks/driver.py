"""The load: real four-seat games, all at once, each on a connection of its own."""

import asyncio
import random

from tests.benchmarks.connection import connect, post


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


async def _play(send, created):
    game, requests = created["game"], []
    while game["status"] == "active":
        turn = game["turn"]
        body = {"expected_version": game["version"]}
        if turn["phase"] == "move":
            body["piece"] = random.choice(turn["legal_moves"])["piece"]
        token = created["seat_tokens"][turn["color"]]
        requests.append(post(f"/v1/games/{game['id']}/{turn['phase']}", body, token))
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
