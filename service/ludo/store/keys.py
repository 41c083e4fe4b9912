"""Every key in Redis. Stored data relies on these names, so none ever changes.

Every key is hash-tagged with one of 64 virtual shards. What must commit together shares a shard,
and so a slot on Redis Cluster. An id carries its shard.
"""

import base64
import re
import secrets
from collections.abc import Callable

SHARDS = 64
ID_BODY = r"(?:[0-5][0-9]|6[0-3])[a-z2-7]{24}"
_ID = re.compile(rf"([a-z]+)_{ID_BODY}")


def new_game_id(shard: int) -> str:
    """Unguessable, because whoever knows a game's id may watch it."""
    return id_from("game", bytes([shard]) + secrets.token_bytes(15))


def id_from(kind: str, digest: bytes) -> str:
    return f"{kind}_{shard_for(digest):02}{base64.b32encode(digest[1:16]).decode().lower()}"


def with_kind(kind: str, any_id: str) -> str:
    return f"{kind}_{any_id.partition('_')[2]}"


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


def _on_shard(pattern: str) -> Callable[..., str]:
    """A function from a shard, and what fills the pattern, to a key."""
    return lambda shard, *parts: shared(shard, pattern.format(*parts))


def _by_id(pattern: str) -> Callable[[str], str]:
    return lambda any_id: shared(shard_of(any_id), pattern.format(any_id))


game = _by_id("game:{}")  # a hash of `format`, `revision`, `state`, and any packed log
events = _by_id("events:{}")  # a list: in order, those that are not in the packed log
join_code = _on_shard("code:{}")
receipt = _on_shard("receipt:{}")
short_receipts = _on_shard("receipts:{}")  # by a hash of a game and a number
fingerprint = _on_shard("fingerprint:{}")
claimants = _on_shard("claimants:{}")  # how many requests hold a fingerprint
barrier = _on_shard("barrier")  # holds nothing: it gives WAIT a write to wait for
allowance = _on_shard("allowance:{}")
score = _on_shard("score:{}")  # by a player's handle
results = _by_id("results:{}")  # by career: a list, newest first
ladder = _on_shard("ladder:{}:{}")  # by app and name: a sorted set of players, less the banned
ratings = _on_shard("ratings:{}:{}")  # likewise: a hash, by player
counted = _on_shard("counted:{}:{}")  # by game and part: that part of its result has been applied
guest_scan = _on_shard("guest-scan")  # a worker has lately looked for guests who have no timer
feed = _on_shard("feed:{}")  # by app, as is the next
delivery_cursors = _on_shard("lanes:{}")
delivery_backlog = _on_shard("backlog")
feed_header = _on_shard("feed-header:{}:{}")  # by app, and a hash of it
feed_metadata = _on_shard("metadata:{}")  # by a hash of it

# Pub/sub channels. A game's gets each change, and an app's gets an empty message.
channel = _by_id("changed:{}")
feed_channel = _on_shard("changed:{}")

# The names of documents, which are hashes like a game's.
APP_NAMES, APP, PLAYER, WEBHOOKS = "app-names", "app:{}", "player:{}", "webhooks:{}"
CAREER, FOLLOW_UP = "career:{}", "follow-up:{}"
# The names of queues: sorted sets of jobs, scored by when each is due.
TIMERS, BOT_WORK, FAST_BOTS, DELIVERIES = "timers", "bot-work", "fast-bots", "queue:deliveries"
JOBS = "jobs"
# The names of indexes: sorted sets, in the order of their members' text.
POOL, PLAYER_GAMES, FORMER_GAMES = "pool:{}", "games:{}", "left:{}"


def lobby_index(app_id: str | None) -> str:
    return f"lobby:{app_id}" if app_id else "lobby"


def app_index(app_id: str, status: str | None) -> str:
    return f"games:{app_id}:{status or 'all'}"


def channels(game_or_app_id: str) -> dict[str, int]:
    """All that tell of it, each with its shard."""
    if is_id("app", game_or_app_id):
        return {feed_channel(shard, game_or_app_id): shard for shard in range(SHARDS)}
    return {channel(game_or_app_id): shard_of(game_or_app_id)}
