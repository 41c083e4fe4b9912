"""Whether a store has been migrated. It imports little, since every start asks."""

from contextlib import suppress

from ludo.migrations.batches import older_keys, scan
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.errors import NewerFormat, Unavailable
from ludo.store.redis.database import Database

FORMAT_KEY = keys.shared(0, "format")  # of the whole store
UNDER_WAY = 0


def is_migrated(database: Database) -> bool:
    """A store that has never said is looked through, once."""
    if database.call("GET", FORMAT_KEY) is None:
        if has_older_documents(database):
            return False
        with suppress(Unavailable):  # the next start looks again
            set_format(database, codec.FORMAT, "NX")  # a migration may have begun meanwhile
    stored = int(database.call("GET", FORMAT_KEY) or codec.FORMAT)
    if stored > codec.FORMAT:
        raise NewerFormat(f"Redis holds format {stored}; this release reads {codec.FORMAT}.")
    return stored == codec.FORMAT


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
