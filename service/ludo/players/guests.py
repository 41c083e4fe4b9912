"""Knowing when each guest was last seen, so that one who never comes back can expire."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from ludo.players import storage
from ludo.players.model import Player
from ludo.players.storage import PlayerTransaction
from ludo.players.usecases import deleted
from ludo.settings import DAY
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.keys import SHARDS
from ludo.store.services import Services

log = logging.getLogger(__name__)

BATCH = 25  # of each shard

LastPlayed = Callable[[Services, str], int]  # when a player's games last had an event


def note_use(services: Services, player: Player) -> None:
    """Even while guests do not expire, since an operator may yet turn that on."""
    if not player.is_guest:
        return
    if (now := services.database.rough_now()) - player.seen_at > _precision_ms(services):
        storage.stage(commit := Commit(allow_oom=True), player, replace(player, seen_at=now))
        services.cache.forget(player.id)
        with suppress(Unavailable):  # the next use will do
            commit.send(services.database)


def expire_forever(services: Services, last_played: LastPlayed, stopping: threading.Event) -> None:
    while services.settings.guest_ttl_seconds and not stopping.is_set():
        try:
            if expire_some(services, last_played):
                continue
        except Exception as error:
            log.warning("Looking for guests to expire: %s", error)
        stopping.wait(max(_precision_ms(services) / 1000, 1))


def expire_some(services: Services, last_played: LastPlayed) -> bool:
    """False if none was due. Play by a seat's token counts as use too."""
    database, ttl_ms = services.database, services.settings.guest_ttl_seconds * 1000
    cutoff = database.now() - ttl_ms - _precision_ms(services)

    def expired(tx: PlayerTransaction, guest: Player) -> Player:
        if not guest.is_guest or guest.seen_at > cutoff:
            return guest
        played_at = last_played(services, guest.id)
        return deleted(tx, guest) if played_at <= cutoff else replace(guest, seen_at=played_at)

    bounds = ("-inf", cutoff, "BYSCORE", "LIMIT", 0, BATCH)
    idle = database.call_many([("ZRANGE", storage.guests(s), *bounds) for s in range(SHARDS)])
    for shard, members in enumerate(idle):
        for member in members:
            if storage.update(services, member.decode(), expired) is None:
                database.call("ZREM", storage.guests(shard), member)  # even if Redis has lost them
    return any(idle)


def _precision_ms(services: Services) -> int:
    """A twentieth, both for noting use and between looks, so expiry is at most a tenth late."""
    return min(services.settings.guest_ttl_seconds * 50 or DAY * 1000, DAY * 1000)
