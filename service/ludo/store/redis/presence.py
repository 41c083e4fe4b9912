"""Who is using a store. Each user subscribes to one channel, so nothing outlives a killed one."""

from ludo.store import keys
from ludo.store.redis.database import Database
from ludo.store.redis.session import Session

SHARD = 0


def channel(database: Database) -> str:
    """A server's databases share its channels."""
    return keys.shared(SHARD, f"present-in-{database.topology.url.options.get('db', 0)}")


def join(database: Database) -> Session:
    """Until the session is closed. A worker joins through its subscriber instead."""
    session = Session(database.topology.server_for(channel(database)))
    session.ask("SSUBSCRIBE", channel(database))
    return session


def count(database: Database) -> int:
    return int(database.call("SPUBLISH", channel(database), ""))
