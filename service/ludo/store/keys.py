"""Every key in Redis. Stored data relies on these names, so none ever changes.

Every key is hash-tagged with one of 64 virtual shards. What must commit together shares a shard,
and so a slot on Redis Cluster. An id carries its shard.
"""

import base64
import re
import secrets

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


def shard_of(any_id: str) -> int:
    return int(any_id[-26:-24])


def shard_for(digest: bytes) -> int:
    return digest[0] % SHARDS


def shared(shard: int, name: str) -> str:
    """The key of a name on a shard. A queue or an index has a part on each, under one name."""
    return f"ludo:{{{shard}}}:{name}"


# Games.


def game(game_id: str) -> str:
    """A hash of `format`, `revision` and `state`."""
    return shared(shard_of(game_id), f"game:{game_id}")


def events(game_id: str) -> str:
    """A list: the event with `seq` n is at index n - 1."""
    return shared(shard_of(game_id), f"events:{game_id}")


def join_code(shard: int, code: str) -> str:
    return shared(shard, f"code:{code}")


# The names of documents, which are hashes like a game's.

APP_NAMES = "app-names"


def app_document(app_id: str) -> str:
    return f"app:{app_id}"


def player_document(player_id: str) -> str:
    return f"player:{player_id}"


def webhooks_document(app_id: str) -> str:
    return f"webhooks:{app_id}"


# The names of queues: sorted sets of jobs, scored by when each is due.

TIMERS, BOT_WORK, DELIVERIES = "timers", "bot-work", "deliveries"


# The names of indexes: sorted sets, in the order of their members' text.


def lobby_index(app_id: str | None) -> str:
    return f"lobby:{app_id}" if app_id else "lobby"


def pool_index(pool_id: str) -> str:
    return f"pool:{pool_id}"


def app_index(app_id: str, status: str | None) -> str:
    return f"games:{app_id}:{status or 'all'}"


def player_index(handle: str) -> str:
    return f"games:{handle}"


# Requests and players.


def receipt(shard: int, receipt_id: bytes) -> str:
    return shared(shard, f"receipt:{receipt_id.hex()}")


def fingerprint(receipt_id: bytes) -> str:
    return shared(shard_for(receipt_id), f"fingerprint:{receipt_id.hex()}")


def barrier(shard: int) -> str:
    """Holds nothing. It is written only to give WAIT a write to wait for."""
    return shared(shard, "barrier")


def allowance(hashed_name: bytes) -> str:
    return shared(shard_for(hashed_name), f"allowance:{hashed_name[:16].hex()}")


def score(shard: int, handle: str) -> str:
    return shared(shard, f"score:{handle}")


# An app's feed and webhooks.


def feed(shard: int, app_id: str) -> str:
    return shared(shard, f"feed:{app_id}")


def delivery_cursors(shard: int, app_id: str) -> str:
    return shared(shard, f"lanes:{app_id}")


def delivery_backlog(shard: int) -> str:
    return shared(shard, "backlog")


def delivery_attempts(webhook_id: str) -> str:
    return shared(shard_of(webhook_id), f"attempts:{webhook_id}")


# Pub/sub channels.


def channel(game_id: str) -> str:
    """Gets a message whenever the game changes."""
    return shared(shard_of(game_id), f"changed:{game_id}")


def feed_channel(shard: int, app_id: str) -> str:
    """Gets an empty message whenever the app's feed grows on this shard."""
    return shared(shard, f"changed:{app_id}")


def channels(game_or_app_id: str) -> dict[str, int]:
    """All that tell of it, each with its shard."""
    if is_id("app", game_or_app_id):
        return {feed_channel(shard, game_or_app_id): shard for shard in range(SHARDS)}
    return {channel(game_or_app_id): shard_of(game_or_app_id)}
