"""The whole store at one moment, read while it changes.

Every key is copied, and then those that have changed since, until a round sees no change on any
primary. Between that round's last read and its first question, the copy equalled the store.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from math import ceil, inf

from ludo.backup.parts import PREFIX, Part
from ludo.backup.primaries import KEYS_AT_ONCE, Primaries
from ludo.backup.reading import Reader
from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database
from ludo.store.redis.session import Session
from ludo.store.redis.tracker import Tracker

MOST_PAUSES = 5
SHRINKING = 0.75  # of the round before. A round that has more keys shows that rounds will not end.


class TooBusy(Unavailable):
    """The keys that keep changing cannot be read within one pause."""


class Snapshot:
    def __init__(self, database: Database, longest_pause: float) -> None:
        self.pauses: list[float] = []  # in seconds
        self._database = database
        self._longest_pause = longest_pause
        self._readers: dict[Session, Reader] = {}
        self._trackers: dict[Session, Tracker] = {}
        self._changed: dict[Session, set[bytes]] = {}  # since they were last read

    def parts(self) -> Iterator[list[Part]]:
        """They are of one moment only if this ends without raising."""
        with Primaries(self._database) as primaries, ExitStack() as stack:
            primaries.confirm()
            for session in primaries:
                listening = stack.enter_context(closing(Session(session.server)))
                self._trackers[session] = Tracker(listening, PREFIX)
                self._readers[session], self._changed[session] = Reader(session), set()
            for session, keys in primaries.scan():
                yield from self._read(session, keys)
            yield from self._settle()
            primaries.confirm()

    def _settle(self) -> Iterator[list[Part]]:
        for _ in range(MOST_PAUSES):
            before = inf
            while 0 < (count := self._count_changes()) <= before * SHRINKING:
                before = count
                yield from self._read_changes()
            if not count:
                return
            with self._writes_paused():
                self._count_changes()
                held = list(self._read_changes())  # so that play never waits for the disk
                count = self._count_changes()
            yield from held
            if not count:
                return
        raise TooBusy(
            f"The keys that keep changing could not be read in a pause of {self._longest_pause:g} "
            f"s, in {MOST_PAUSES} tries."
        )

    def _count_changes(self) -> int:
        for session, tracker in self._trackers.items():
            self._changed[session] |= tracker.take()
        return sum(map(len, self._changed.values()))

    def _read_changes(self) -> Iterator[list[Part]]:
        for session, changed in self._changed.items():
            keys = list(changed)
            changed.clear()
            for first in range(0, len(keys), KEYS_AT_ONCE):
                yield from self._read(session, keys[first : first + KEYS_AT_ONCE])

    def _read(self, session: Session, keys: list[bytes]) -> Iterator[list[Part]]:
        for parts in self._readers[session].read(keys):
            for tracker in self._trackers.values():
                tracker.collect()
            yield parts

    @contextmanager
    def _writes_paused(self) -> Iterator[None]:
        """Redis ends the pause by itself, so a backup that fails or is killed cannot stall play."""
        began = time.monotonic()
        for session in self._readers:
            session.ask("CLIENT", "PAUSE", ceil(self._longest_pause * 1000), "WRITE")
        yield
        for session in self._readers:
            session.ask("CLIENT", "UNPAUSE")
        self.pauses.append(min(time.monotonic() - began, self._longest_pause))
