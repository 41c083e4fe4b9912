"""The key layout, which stored games rely on: it only ever grows.

Every key is hash-tagged with one of 64 virtual shards. What must commit together shares a shard,
and so a slot on Redis Cluster. An id carries its shard.
"""

import base64
import re
import secrets
from functools import lru_cache

SHARDS = 64
ID_BODY = r"(?:[0-5][0-9]|6[0-3])[a-z2-7]{24}"
_ID = re.compile(rf"([a-z]+)_{ID_BODY}")


def new_game_id(shard: int) -> str:
    """Unguessable, because whoever knows a game's id may watch it."""
    return id_from("game", bytes([shard]) + secrets.token_bytes(15))


def id_from(kind: str, digest: bytes) -> str:
    return f"{kind}_{shard_for(digest):02}{base64.b32encode(digest[1:16]).decode().lower()}"


def is_id(kind: str, text: str) -> bool:
    found = _ID.fullmatch(text)
    return found is not None and found[1] == kind


@lru_cache(maxsize=1024)  # here and below: a request asks for each several times
def shard_of(any_id: str) -> int:
    return int(any_id[-26:-24])


def shard_for(digest: bytes) -> int:
    return digest[0] % SHARDS


@lru_cache(maxsize=1024)
def game(game_id: str) -> str:
    """A hash of `format`, `revision` and `state`."""
    return _key(shard_of(game_id), f"game:{game_id}")


@lru_cache(maxsize=1024)
def events(game_id: str) -> str:
    """A list: the event with `seq` n is at index n - 1."""
    return _key(shard_of(game_id), f"events:{game_id}")


def receipt(shard: int, receipt_id: bytes) -> str:
    return _key(shard, f"receipt:{receipt_id.hex()}")


def join_code(shard: int, code: str) -> str:
    return _key(shard, f"code:{code}")


def feed(shard: int, app_id: str) -> str:
    return _key(shard, f"feed:{app_id}")


def channel(game_id: str) -> str:
    """Gets a message whenever the game changes."""
    return _key(shard_of(game_id), f"changed:{game_id}")


def feed_channel(shard: int, app_id: str) -> str:
    """Gets an empty message whenever the app's feed grows on this shard."""
    return _key(shard, f"changed:{app_id}")


def channels(game_or_app_id: str) -> dict[str, int]:
    """All that tell of it, each with its shard."""
    if is_id("app", game_or_app_id):
        return {feed_channel(shard, game_or_app_id): shard for shard in range(SHARDS)}
    return {channel(game_or_app_id): shard_of(game_or_app_id)}


def shared(shard: int, name: str) -> str:
    """A shard's part of a queue or an index."""
    return _key(shard, name)


def _key(shard: int, name: str) -> str:
    return f"ludo:{{{shard}}}:{name}"
