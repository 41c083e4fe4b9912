"""The migration itself, and catching up with an old service that outlives it.

Nothing is locked. Every write is guarded, so any number of processes may run it, or be killed.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from ludo.migrations import status, steps
from ludo.migrations.steps import Progress
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.errors import OlderFormat, Unavailable
from ludo.store.redis import presence
from ludo.store.services import Services

log = logging.getLogger(__name__)

OLD_CACHE_SECONDS = 7.0  # an old service trusts its copy of an app for five, and then has requests
WATCH_MS = 10 * 60 * 1000  # after the last sign of an old service
PAUSE_SECONDS = 1.0
SEEN_KEY = keys.shared(0, "migration:seen")  # when that sign was
TURN_KEY = keys.shared(0, "migration:turn")  # some worker has made a pass lately


def migrate(services: Services, may_have_old_service: bool = True) -> Iterator[Progress]:
    database = services.database
    database.migrate_key = partial(steps.convert_one, services)
    status.set_format(database, status.UNDER_WAY, "NX")
    status.find_every_primary(database)
    of_apps = list(steps.run(services, steps.APPS))
    yield from of_apps
    if of_apps and may_have_old_service:
        time.sleep(OLD_CACHE_SECONDS)
    yield from steps.run_the_rest(services)
    yield from steps.run(services, steps.LADDERS)
    if may_have_old_service:
        _note_old_service(services)
    status.set_format(database, codec.FORMAT)


def migrate_again(services: Services, on_batch: Callable[[], None] = lambda: None) -> int:
    """Counts what has been repaired since the store was migrated, or an old service has written."""
    services.database.migrate_key = partial(steps.convert_one, services)
    return _make_a_pass(services, on_batch)


class Gate:
    """Keeps a worker from a store until that has been migrated."""

    def __init__(self, services: Services, on_open: Callable[[], None]) -> None:
        self._services, self._on_open = services, on_open
        self.is_open = False
        self._refused_at = float("-inf")
        self._opening = threading.Lock()
        self._old_data_seen = threading.Event()

    def require_open(self) -> None:
        if self.is_open:
            return
        if time.monotonic() < self._refused_at + PAUSE_SECONDS:  # since the look can be long
            raise OlderFormat
        if not status.is_migrated(self._services.database):
            self._refused_at = time.monotonic()
            raise OlderFormat
        with self._opening:
            if not self.is_open:
                self._services.database.migrate_key = self._convert_late
                self._announce()
                self._on_open()
                self.is_open = True

    def watch(self, stopping: threading.Event) -> None:
        """Opens it as soon as it can, and then converts what an old service goes on writing."""
        said = ""
        while not stopping.is_set():
            try:
                self.require_open()
                self._old_data_seen.clear()
                if not self._catch_up():
                    while not (self._old_data_seen.wait(PAUSE_SECONDS) or stopping.is_set()):
                        pass
                    continue
            except Exception as error:
                if said != (said := str(error)):
                    log.warning("%s", error, exc_info=not isinstance(error, Unavailable))
            stopping.wait(PAUSE_SECONDS)

    def _announce(self) -> None:
        """An open gate never looks again, so a restore must know not to begin."""
        channel = presence.channel(self._services.database)
        self._services.listeners.subscriber.add({channel: presence.SHARD})

    def _convert_late(self, key: str) -> None:
        steps.convert_one(self._services, key)
        with suppress(Unavailable):
            _note_old_service(self._services)
        self._old_data_seen.set()

    def _catch_up(self) -> bool:
        """False once there has long been no sign of an old service."""
        services, database = self._services, self._services.database
        if (seen_at := database.call("GET", SEEN_KEY)) is None:
            return False
        (turn := Commit(allow_oom=True)).expect(0, "EXISTS", TURN_KEY)
        turn.write("SET", TURN_KEY, "", "PX", 10_000)
        if not turn.send(database):
            return True
        began, commit = database.now(), Commit(allow_oom=True)
        if _make_a_pass(services):
            _note_old_service(services)
        elif began > int(seen_at) + WATCH_MS:
            commit.expect(seen_at, "GET", SEEN_KEY)
            commit.write("DEL", SEEN_KEY)
        # A pass looks at every key, so passes take no more than a fifth of the time.
        commit.write("SET", TURN_KEY, "", "PX", 1 + 4 * max(database.now() - began, 0))
        commit.send(database)
        return True


def _make_a_pass(services: Services, on_batch: Callable[[], None] = lambda: None) -> int:
    converted = 0
    for what, count in chain(steps.run(services, steps.APPS), steps.run_the_rest(services)):
        converted += 0 if what.startswith("old ") else count
        on_batch()
    return converted


def _note_old_service(services: Services) -> None:
    (commit := Commit(allow_oom=True)).write("SET", SEEN_KEY, services.database.now())
    commit.send(services.database)
