"""Whether a Redis server is fit to hold games."""

from contextlib import closing, suppress

from ludo.store.database import Database
from ludo.store.errors import Unavailable

OLDEST_VERSION = 7


def check_redis(url: str, timeout: float) -> list[str]:
    """Returns warnings, and raises Unavailable for a server that cannot be used at all."""
    with closing(Database(url, timeout)) as database:
        database.call("PING")
        return inspect(database)


def inspect(database: Database) -> list[str]:
    facts: dict[str, str] = {}
    # Hosted servers may forbid either command; what cannot be learned draws no warning.
    with suppress(Unavailable):
        lines = database.call("INFO").decode().splitlines()
        facts.update(line.split(":", 1) for line in lines if ":" in line)
        facts["save"] = database.call("CONFIG", "GET", "save")[1].decode()

    version = facts.get("redis_version")
    if version and int(version.split(".")[0]) < OLDEST_VERSION:
        raise Unavailable(f"Redis is version {version}; Ludo needs {OLDEST_VERSION}.0 or later.")
    warnings = []
    if facts.get("aof_enabled") == "0" and facts.get("save") == "":
        warnings.append("Redis has no persistence, so a restart loses every game. Set appendonly.")
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        warnings.append(f"Redis may evict games: its maxmemory-policy is {policy}, not noeviction.")
    return warnings
