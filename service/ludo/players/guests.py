"""Knowing when each guest was last seen, so that one who never comes back can expire."""

import logging
import threading
import time
from contextlib import suppress

from msgspec.structs import replace

from ludo.players.model import Player
from ludo.settings import DAY
from ludo.store import documents, keys
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.services import Services

log = logging.getLogger(__name__)

SCAN_AGAIN_MS = 10 * 60 * 1000
SCAN_PAUSE_SECONDS, RETRY_SECONDS = 0.01, 10


def is_guest(player: Player) -> bool:
    return player.external_id is None and player.same_as is None


def expires_at(services: Services, seen_at: int) -> int:
    return seen_at + _precision_ms(services) + services.settings.guest_ttl_seconds * 1000


def stage_timer(services: Services, commit: Commit, guest: Player, now: int) -> None:
    if services.settings.guest_ttl_seconds:
        services.games.timers.schedule(commit, guest.id, expires_at(services, guest.seen_at), now)


def note_use(services: Services, player: Player) -> None:
    """Even while guests do not expire, since an operator may yet turn that on."""
    now = round(time.time() * 1000)
    if is_guest(player) and now - player.seen_at > _precision_ms(services):
        commit, seen = Commit(allow_oom=True), replace(player, seen_at=now)
        documents.save(commit, documents.player(player.id), player, seen)
        stage_timer(services, commit, seen, now)
        with suppress(Unavailable):  # the next use will do
            commit.send(services.database)


def give_all_timers(services: Services, stopping: threading.Event) -> None:
    """As a worker starts, for those who were last seen before guests began to expire."""
    is_claimed = False
    while services.settings.guest_ttl_seconds and not stopping.is_set():
        try:
            claim = ("SET", keys.guest_scan(0), "", "NX", "PX", SCAN_AGAIN_MS)
            if is_claimed := is_claimed or bool(services.database.call(*claim)):
                _scan(services, stopping)
            return
        except Unavailable as error:
            log.warning("Looking for guests to expire: %s", error)
            stopping.wait(RETRY_SECONDS)


def _scan(services: Services, stopping: threading.Event) -> None:
    database = services.database
    for batch in database.scan("ludo:*:player:player_*"):
        refs = [documents.player(key.rpartition(":")[2]) for key in batch]
        for guest in filter(is_guest, documents.load_many(database, refs).values()):
            stage_timer(services, commit := Commit(), guest, now=0)
            commit.send(database)
        if stopping.wait(SCAN_PAUSE_SECONDS):
            return


def _precision_ms(services: Services) -> int:
    return min(services.settings.guest_ttl_seconds * 100 or DAY * 1000, DAY * 1000)
