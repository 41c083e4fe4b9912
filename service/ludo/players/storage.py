import hashlib
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from ludo.errors import no_such_player
from ludo.feed import storage as feed
from ludo.players import blocks
from ludo.players.feed_items import item_for_change
from ludo.players.model import ExternalId, Player
from ludo.settings import DAY
from ludo.store import documents, keys
from ludo.store.commit import Commit
from ludo.store.documents import Ref
from ludo.store.indexes import IndexEntry, newest_first, stage_change
from ludo.store.queues import Job
from ludo.store.receipts import Receipt
from ludo.store.request import Request
from ludo.store.services import Services
from ludo.store.transaction import Result, Transaction

DELETED_MARKER_KEPT_MS = 30 * DAY * 1000

guests = keys.on_shard("guests")  # a sorted set of their ids, scored by when each was last seen


def ref(player_id: str) -> Ref[Player]:
    return Ref(Player, keys.shard_of(player_id), f"player:{player_id}")


def external_id_ref(app_id: str | None, external_id: str) -> Ref[ExternalId]:
    return hashed_external_id_ref(app_id, hashlib.sha256(external_id.encode()).digest()[:16])


def hashed_external_id_ref(app_id: str | None, hashed: bytes) -> Ref[ExternalId]:
    return Ref(ExternalId, keys.shard_for(hashed), f"external-id:{app_id}:{hashed.hex()}")


def find_player(services: Services, player_id: str) -> Player | None:
    """None if they have been deleted. A merged placeholder's id gives the guest."""
    if not keys.is_id("player", player_id):
        return None
    return _behind(services, documents.get(services.database, ref(player_id)))


def find_players(services: Services, player_ids: Iterable[str]) -> dict[str, Player]:
    stored = documents.get_many(services.database, [*map(ref, dict.fromkeys(player_ids))]).values()
    return {each.id: player for each in stored if (player := _behind(services, each))}


def cached_player(services: Services, player_id: str, trusts_cache: bool = True) -> Player | None:
    return services.cache.get(player_id, lambda: find_player(services, player_id), trusts_cache)


def stage(commit: Commit, before: Player | None, after: Player) -> None:
    documents.save(commit, where := ref(after.id), before, after)
    if after.deleted_at:
        commit.write("PEXPIRE", where.key, DELETED_MARKER_KEPT_MS)
        commit.write("DEL", blocks.ref(after.id).key)
    if after.is_guest:
        commit.write("ZADD", guests(where.shard), after.seen_at, after.id)
    elif before and before.is_guest:
        commit.write("ZREM", guests(where.shard), after.id)
    update_indexes(commit, before, after)


def app_indexes(app_id: str, banned: bool | None = None) -> list[str]:
    """Each of an app's players is in one of its two."""
    names = {False: f"players:{app_id}", True: f"banned:{app_id}"}
    return [*names.values()] if banned is None else [names[banned]]


def update_indexes(commit: Commit, before: Player | None, after: Player) -> None:
    stage_change(commit, keys.shard_of(after.id), _entries_of(before), _entries_of(after))


def ban_timer(player_id: str) -> Job:
    return Job(keys.shard_of(player_id), player_id)


class PlayerTransaction(Transaction[Player]):
    def save(self, value: Player, nonce: bytes = b"") -> Result[Player]:
        if value != self.found:
            stage(self.writes, self.found, value)
            if self.found:
                self._stage_consequences(self.found, value)
        receipt = Receipt(self.request.fingerprint, ref(value.id).name, nonce=nonce)
        return Result(value, self.now, receipt)

    def _stage_consequences(self, before: Player, after: Player) -> None:
        timers = self.services.queues.timers
        if after.banned_until:
            timers.add(self.writes, ban_timer(after.id), after.banned_until, self.now)
        elif before.banned_until:
            timers.remove(self.writes, ban_timer(after.id))
        if after.app_id and (item := item_for_change(before, after, self.now)):
            feed.stage(self.services, self.writes, after.app_id, [item], self.now)

    def _stage_receipt(self, writes: Commit, receipt_id: bytes, receipt: Receipt) -> None:
        masked = self.request.mask(receipt.subject.encode())
        receipt = replace(receipt, subject="", masked_subject=masked)
        super()._stage_receipt(writes, receipt_id, receipt)

    def _result_for(self, receipt: Receipt) -> Result[Player]:
        """A create draws a new id each time, so only the receipt knows whom the first one made."""
        name = receipt.subject or self.request.mask(receipt.masked_subject).decode()
        now, player, *_ = self._load_again(Ref(Player, self.shard, name), receipt)
        if player is None or player.is_marker:
            raise no_such_player()
        return Result(player, now, receipt)


def transact(
    request: Request, player_id: str, change: Callable[[PlayerTransaction], Result[Player]]
) -> Result[Player]:
    """The id may be a caller's text."""
    if not keys.is_id("player", player_id):
        raise no_such_player()
    try:
        return PlayerTransaction(request, keys.shard_of(player_id), ref(player_id)).run(change)
    finally:
        request.services.cache.forget(player_id)  # the other workers' copies lapse by themselves


def update(
    services: Services, player_id: str, revise: Callable[[PlayerTransaction, Player], Player]
) -> Player | None:
    """For the service's own changes. It follows a merge, and leaves a deleted player alone."""

    def change(tx: PlayerTransaction) -> Result[Any]:
        if tx.found is None or tx.found.is_marker:
            return Result(tx.found, tx.now, Receipt(b""))
        tx.writes.allow_oom = True
        return tx.save(revise(tx, tx.found))

    player: Player | None = transact(Request(services), player_id, change).value
    if player and player.merged_into:
        return update(services, player.merged_into, revise)
    return None if player and player.deleted_at else player


def _entries_of(player: Player | None) -> set[IndexEntry]:
    if player is None or player.app_id is None or player.is_marker:
        return set()
    member = newest_first(player.created_at, player.id)
    return {(name, member) for name in app_indexes(player.app_id, player.banned)}


def _behind(services: Services, stored: Player | None) -> Player | None:
    if stored and stored.merged_into:
        return find_player(services, stored.merged_into)
    return None if stored and stored.deleted_at else stored
