"""Long polls of a game's events."""

import time

from ludo.games.storage import reading
from ludo.games.storage.reading import Snapshot
from ludo.store.listeners import Listener
from ludo.store.redis.database import Database


def has_changed(page: Snapshot) -> bool:
    """Also if the cursor is ahead of the game, which means that a failover has rewound it."""
    return page.after != page.hosted.game.version


def await_events(
    database: Database, listener: Listener, after: int, limit: int, seconds: int
) -> Snapshot:
    """The first events after the cursor, or none once the time is up."""
    until = time.monotonic() + seconds
    while True:
        with listener.registry.turn_to_read():
            page = reading.read(database, listener.topic.source.id, after, limit)
        listener.revision = page.hosted.revision
        if has_changed(page) or not listener.is_open or time.monotonic() >= until:
            return page
        listener.wait(until - time.monotonic())
