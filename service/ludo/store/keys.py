"""Ids, and how keys are named. Each subject's `storage` has its own keys.

Every key is hash-tagged with one of 64 virtual shards. What must commit together shares a shard,
and so a slot on Redis Cluster. An id carries its shard.
"""

import base64
import hashlib
import re
import secrets
from collections.abc import Callable

SHARDS = 64
ID_BODY = r"(?:[0-5][0-9]|6[0-3])[a-z2-7]{24}"
_ID = re.compile(rf"([a-z]+)_{ID_BODY}")


def digest(text: str) -> bytes:
    """The only form in which credentials and idempotency keys are stored."""
    return hashlib.sha256(text.encode()).digest()[:16]


def new_id(kind: str, shard: int) -> str:
    """Unguessable, because whoever knows a game's id may watch it."""
    return id_from(kind, bytes([shard]) + secrets.token_bytes(15))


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


def on_shard(pattern: str) -> Callable[..., str]:
    """A function from a shard, and what fills the pattern, to a key."""
    return lambda shard, *parts: shared(shard, pattern.format(*parts))


def by_id(pattern: str) -> Callable[[str], str]:
    return lambda any_id: shared(shard_of(any_id), pattern.format(any_id))
