import hashlib
import math

from ludo.store import keys, scripts
from ludo.store.redis.database import Database

_key = keys.on_shard("allowance:{}")


def spend(
    database: Database, name: str, whole: int, needed: int, taken: int, seconds: int = 60
) -> int:
    """0 if the allowance had what is needed, and else the seconds until it will.

    It holds `whole` units, and refills in so many `seconds`.
    """
    hashed = hashlib.sha256(name.encode()).digest()
    key = _key(keys.shard_for(hashed), hashed[:16].hex())
    # A request can be charged more than once, so it would never find its allowance quite whole.
    needed = min(needed, whole - whole // 10)
    arguments = (max(seconds * 1_000_000 // whole, 1), whole, needed, min(taken, whole))
    wait: int = math.ceil(database.run(scripts.SPEND, [key], arguments) / 1_000_000)
    return wait
