"""A failover can undo a write that no replica has yet, so some reads must wait for one."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.errors import NotReplicated, Unavailable
from ludo.store.redis.database import Database

_barrier = keys.on_shard("barrier")  # holds nothing: it gives WAIT a write to wait for


def await_replicas(database: Database, *shards: int) -> None:
    """Returns once the replicas have all that has been written to these shards, by anyone.

    It sends nothing to a primary with no replica to wait for.
    """
    try:
        barriers = {database.topology.server_for(key): key for key in map(_barrier, shards)}
        for server, key in barriers.items():
            if database.replicas_to_await(server):
                commit = Commit(allow_oom=True)
                commit.write("SET", key, "", "PX", 60_000)
                commit.send(database)
    except Unavailable as error:
        raise NotReplicated(str(error)) from None


def require_lasting(
    database: Database, shards: Iterable[int], is_still_there: Callable[[], bool]
) -> None:
    """For what has been read. A failover may since have led to a primary without it."""
    with suppress(NotReplicated):  # which would tell a reader that a write may have taken effect
        await_replicas(database, *shards)
        if is_still_there():
            return
    raise Unavailable("A recent change has not reached a replica yet.")
