"""Whether a store has been migrated. It imports little, since every start asks."""

from contextlib import suppress

from ludo.migrations.batches import older_keys, scan
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.errors import NewerFormat, Unavailable
from ludo.store.redis.database import Database

FORMAT_KEY = keys.shared(0, "format")  # of the whole store
UNDER_WAY, RESTORING = 0, -1  # in place of a format, during a migration and during a restore


class PartlyRestored(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "The store holds only a part of a backup. Let `ludo restore` finish, or run it again."
        )


def is_migrated(database: Database) -> bool:
    """A store that has never said is looked through, once."""
    if stored_format(database) is None:
        if has_older_documents(database):
            return False
        with suppress(Unavailable):  # the next start looks again
            set_format(database, codec.FORMAT, "NX")  # a migration may have begun meanwhile
    return stored_format(database) in (codec.FORMAT, None)


def stored_format(database: Database) -> int | None:
    """None if the store has never said. Raises if this release must leave it alone."""
    if (reply := database.call("GET", FORMAT_KEY)) is None:
        return None
    if (stored := int(reply)) > codec.FORMAT:
        raise NewerFormat(f"Redis holds format {stored}; this release reads {codec.FORMAT}.")
    if stored == RESTORING:
        raise PartlyRestored
    return stored


def holds_store(database: Database) -> bool:
    """Whether Redis has any key of Ludo's."""
    if database.call("EXISTS", FORMAT_KEY):
        return True
    find_every_primary(database)
    return any(database.scan("ludo:{*}:*"))


def has_older_documents(database: Database) -> bool:
    find_every_primary(database)
    batches = (batch for kind in ("app", "player", "game") for batch in scan(database, f"{kind}:*"))
    return any(older_keys(database, batch) for batch in batches)


def set_format(database: Database, number: int, *condition: str) -> None:
    (commit := Commit(allow_oom=True)).write("SET", FORMAT_KEY, number, *condition)
    commit.send(database)


def find_every_primary(database: Database) -> None:
    """If the URL names one member of a cluster, only a redirection shows the others."""
    database.call_many([("EXISTS", keys.shared(shard, "format")) for shard in range(keys.SHARDS)])
