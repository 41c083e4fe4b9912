"""The key layout, which stored games rely on: it only ever grows.

Every key is hash-tagged with one of 64 virtual shards. What must commit together shares a shard,
and so a slot on Redis Cluster. A game's id carries its shard.
"""

import base64
import re
import secrets

SHARDS = 64
LOBBY = "lobby"
GAME_ID = re.compile(r"game_([0-5][0-9]|6[0-3])[a-z2-7]{24}")


def new_game_id(shard: int) -> str:
    """Unguessable, because whoever knows a game's id may watch it."""
    return f"game_{shard:02}{base64.b32encode(secrets.token_bytes(15)).decode().lower()}"


def is_game_id(text: str) -> bool:
    return GAME_ID.fullmatch(text) is not None


def shard_of(game_id: str) -> int:
    return int(game_id[5:7])


def shard_for(digest: bytes) -> int:
    return digest[0] % SHARDS


def game(game_id: str) -> str:
    """A hash of `format`, `revision` and `state`."""
    return _key(shard_of(game_id), f"game:{game_id}")


def events(game_id: str) -> str:
    """A list: the event with `seq` n is at index n - 1."""
    return _key(shard_of(game_id), f"events:{game_id}")


def receipt(shard: int, receipt_id: bytes) -> str:
    return _key(shard, f"receipt:{receipt_id.hex()}")


def join_code(shard: int, code: str) -> str:
    return _key(shard, f"code:{code}")


def channel(game_id: str) -> str:
    """Gets an empty message whenever the game changes."""
    return _key(shard_of(game_id), f"changed:{game_id}")


def shared(shard: int, name: str) -> str:
    """A shard's part of a queue or an index."""
    return _key(shard, name)


def _key(shard: int, name: str) -> str:
    return f"ludo:{{{shard}}}:{name}"
