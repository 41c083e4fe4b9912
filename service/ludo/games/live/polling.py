"""Long polls of a game's events."""

import time

from ludo.games.storage.store import GameStore
from ludo.store.documents import Snapshot
from ludo.store.listeners import Listener


def has_changed(page: Snapshot) -> bool:
    """Also if the cursor is ahead of the game, which means that a failover has rewound it."""
    return page.after != page.hosted.game.version


def await_events(
    games: GameStore, listener: Listener, after: int, limit: int, seconds: int
) -> Snapshot:
    """The first events after the cursor, or none once the time is up."""
    until = time.monotonic() + seconds
    while True:
        with listener.registry.turn_to_read():
            page = games.read(listener.topic.id, after, limit)
        listener.revision = page.hosted.revision
        if has_changed(page) or not listener.is_open or time.monotonic() >= until:
            return page
        listener.wait(until - time.monotonic())
