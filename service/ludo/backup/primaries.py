"""A session with each of the store's primaries."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Self

from ludo.backup.parts import PREFIX
from ludo.migrations.status import find_every_primary
from ludo.store import keys
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database, Server
from ludo.store.redis.session import Session

KEYS_AT_ONCE = 500


class Primaries:
    def __init__(self, database: Database) -> None:
        find_every_primary(database)
        self._database = database
        self._samples: defaultdict[Server, list[str]] = defaultdict(list)  # a key of each shard
        for key in (keys.shared(shard, "format") for shard in range(keys.SHARDS)):
            self._samples[database.topology.server_for(key)].append(key)
        self._sessions = {server: Session(server) for server in self._samples}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for session in self:
            session.close()

    def __iter__(self) -> Iterator[Session]:
        return iter(self._sessions.values())

    def holder_of(self, key: bytes) -> Session:
        server = self._database.topology.server_for(key.decode(errors="replace"))
        if server not in self._sessions:
            raise Unavailable("A slot has moved to another server.")
        return self._sessions[server]

    def scan(self) -> Iterator[tuple[Session, list[bytes]]]:
        """The store's keys. The primaries take turns, since a host may close an idle connection."""
        cursors: dict[Session, bytes] = dict.fromkeys(self, b"0")
        while cursors:
            for session, cursor in list(cursors.items()):
                command = ("SCAN", cursor, "MATCH", f"{PREFIX}*", "COUNT", KEYS_AT_ONCE)
                cursors[session], found = session.ask(*command)
                if cursors[session] == b"0":
                    del cursors[session]
                if found:
                    yield session, list(dict.fromkeys(found))

    def confirm(self) -> None:
        """Raises unless each is still the primary of the shards that it began with."""
        topology = self._database.topology
        topology.refresh()  # Sentinel names a new primary well before it demotes the old one
        for server, samples in self._samples.items():
            self._sessions[server].require_primary_of(samples)
            if server not in topology.primaries():
                raise Unavailable("A primary has failed over.")
