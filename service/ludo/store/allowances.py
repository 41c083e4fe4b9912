import hashlib
import math

from ludo.store import keys, scripts
from ludo.store.redis.database import Database


def spend(database: Database, name: str, a_minute: int, needed: int, taken: int) -> int:
    """0 if the allowance had what is needed, and else the seconds until it will."""
    hashed = hashlib.sha256(name.encode()).digest()
    key = keys.allowance(keys.shard_for(hashed), hashed[:16].hex())
    arguments = (
        max(60_000_000 // a_minute, 1),
        a_minute,
        min(needed, a_minute),
        min(taken, a_minute),
    )
    wait: int = math.ceil(database.run(scripts.SPEND, [key], arguments) / 1_000_000)
    return wait
