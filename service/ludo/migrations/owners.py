"""Who is behind an external id. It used to be seated, scored and listed with no player at all."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ludo.migrations.batches import (
    around_damage,
    attempts,
    convert,
    last_part,
    read_each,
    read_old,
    scan,
    send,
    shard_in,
    unless_unreadable,
)
from ludo.players import storage as players
from ludo.players.messages import PlayerChanged
from ludo.players.model import ExternalId, Player
from ludo.store import documents, keys, messages
from ludo.store.commit import Commit
from ludo.store.services import Services


class Handle(NamedTuple):
    """An app's external id. A score has only its hash."""

    app_id: str
    hashed: bytes
    external_id: str | None = None

    @classmethod
    def of(cls, app_id: str, external_id: str) -> "Handle":
        return cls(app_id, hashlib.sha256(external_id.encode()).digest()[:16], external_id)


def alias_id(app_id: str | None, external_id: str) -> str:
    return keys.id_from("player", keys.digest(f"{app_id}\n{external_id}"))


def gone_among(services: Services, player_ids: Iterable[str]) -> set[str]:
    """Those who have been deleted. One who cannot be read may yet be repaired."""
    database, ids = services.database, {players.ref(id_).key: id_ for id_ in player_ids}

    def deleted_among(player_keys: Sequence[str]) -> set[str]:
        refs = [players.ref(ids[key]) for key in player_keys]
        stored = documents.get_many(database, refs)  # which converts the old
        unread = {ref.key for ref in refs if ref not in stored}
        absent = unread.difference(read_each(database, "EXISTS", unread))
        return {ids[key] for key in absent} | {p.id for p in stored.values() if p.deleted_at}

    return set[str]().union(*around_damage([*ids], deleted_among))


class Owners:
    def __init__(self, services: Services, with_deletions: bool = True) -> None:
        self._services = services
        # Deletions that had not reached every game: by handle, the player and the time.
        self._deleted: dict[tuple[str, bytes], tuple[str, int]] = {}
        for batch in scan(services.database, "follow-up:*") if with_deletions else ():
            for old in read_old(services.database, batch):
                with unless_unreadable(old.key):
                    job, (player_id, external_id) = old.fields, old.fields["identity"]
                    if job["change"] == "deletion" and external_id:
                        handle = Handle.of(job["app_id"], external_id)
                        self._deleted[handle[:2]] = player_id, job["at"]

    @cached_property
    def app_ids(self) -> list[str]:
        return [last_part(key) for batch in scan(self._services.database, "app:*") for key in batch]

    def deleted_owner(self, handle: Handle, used_at: int) -> str | None:
        player_id, deleted_at = self._deleted.get(handle[:2], (None, 0))
        return player_id if used_at <= deleted_at else None

    def of(self, handles: Iterable[Handle], *, revives: bool = True) -> dict[Handle, str]:
        """Their players' ids, with a placeholder made for each that has none.

        Unless it `revives`, one whose player has just been deleted is left out.
        """
        database, owners = self._services.database, {}
        refs = {handle: players.hashed_external_id_ref(*handle[:2]) for handle in handles}
        for _ in attempts():
            if not refs:
                break
            entries = documents.get_many(database, [*refs.values()])
            commits, now = [], database.now()
            for handle, ref in list(refs.items()):
                if ref in entries:
                    owners[handle] = entries[refs.pop(handle)].player_id
                elif handle[:2] in self._deleted and not revives:
                    del refs[handle]
                else:
                    app_id, _, external_id = handle
                    new_id = keys.new_id("player", ref.shard)
                    player = Player(new_id, now, app_id, None, external_id, is_placeholder=True)
                    commits.append(commit := Commit())
                    documents.save(commit, ref, None, ExternalId(new_id))
                    players.stage(commit, None, player)
            send(database, commits)
        return owners


def convert_follow_ups(services: Services, keys: Sequence[str]) -> int:
    """A ban, a link or a deletion that had not reached all of a player's games."""

    def stage(keys: Sequence[str]) -> dict[str, Commit]:
        commits, now = {}, services.database.now()
        for old in read_old(services.database, keys):
            commits[old.key] = commit = old.guarded()
            commit.write("DEL", old.key)
            changed = PlayerChanged(old.fields["identity"][0], now)
            messages.stage(services, commit, shard_in(old.key), changed, now)
        return commits

    return convert(services.database, keys, stage)
