"""Finding and erasing whatever names an app, or one of its games, players or webhooks.

A key belongs to the first id in its name, so a new kind of key needs nothing here if it is named
that way. Users' text is never searched, since anyone could put another app's id there.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from ludo.apps import storage as apps
from ludo.feed import storage as feed
from ludo.feed.packing import Header
from ludo.games.storage import indexes
from ludo.players import storage as players
from ludo.results.storage import ledgers
from ludo.store import codec, documents, keys, messages, short_receipts
from ludo.store.errors import Unreadable
from ludo.store.indexes import keys_of_index
from ludo.store.queues import Job
from ludo.store.receipts import Receipt
from ludo.store.replication import await_replicas
from ludo.store.services import Services
from ludo.webhooks import usecases as webhooks

T = TypeVar("T")

ID = re.compile(rf"(?:app|game|player|wh)_{keys.ID_BODY}")
# By kind of key, the documents that say whose they are. They outlast deleted players and games.
OWNED: dict[str, Any] = {"player": players.ref, "ledger": ledgers.ref}
SHARED_SETS = ("queue", "guests", "tables")
MESSAGE_IDS = ("app_id", "game_id", "player_id", "guest_id")
BATCH = 500


class Traces:
    def __init__(self, services: Services, app_id: str) -> None:
        self._services, self._database, self._app_id = services, services.database, app_id
        self._ids = {app_id}
        # The keys of long metadata. Apps could share one under stored format 2.
        self._own_metadata, self._others_metadata = set[str](), set[str]()

    def erase(self) -> Iterator[int]:
        """Counts what it removes. What gives the ids goes last, in case this is cut short."""
        self._find_listed_ids()
        for batch in self._database.scan("ludo:{*}:*"):
            self._find_ids_in(batch)
            yield 0
        last: list[str] = []
        for batch in self._database.scan("ludo:{*}:*"):
            owned = {key for key in batch if _first_id(key) in self._ids}
            last += (later := {key for key in owned if self._gives_ids(key)})
            yield self._unlink(owned - later | self._by_value(batch)) + self._remove_members(batch)
        yield from map(self._unlink, _batches(self._own_metadata - self._others_metadata))
        game_ids = (each for each in self._ids if keys.is_id("game", each))
        yield from map(self._unlink_short_receipts, _batches(game_ids))
        await_replicas(self._database, *range(keys.SHARDS))
        yield from map(self._unlink, _batches({*last} - {apps.ref(self._app_id).key}))

    def _gives_ids(self, key: str) -> bool:
        return self._app_id in key or _kind(key) in OWNED

    def _find_listed_ids(self) -> None:
        """Even of what cannot be read."""
        self._ids.update(each.id for each in webhooks.of_app(self._services, self._app_id).items)
        names = (indexes.app_index(self._app_id, None), *players.app_indexes(self._app_id))
        for key in keys_of_index(names):
            members = self._database.call("ZRANGE", key, 0, -1)
            self._ids.update(_first_id(member.decode()) for member in members)

    def _find_ids_in(self, batch: Sequence[str]) -> None:
        for kind, ref in OWNED.items():
            ids = {ref(each): each for each in map(_first_id, _of(batch, kind))}
            found = documents.get_many(self._database, [*ids])
            self._ids.update(ids[at] for at, value in found.items() if value.app_id == self._app_id)
        for key, header in self._decoded(_of(batch, "feed-header"), Header):
            is_own = _first_id(key) == self._app_id
            self._ids.update(filter(None, (header.game_id, header.player_id) if is_own else ()))
            if isinstance(header.metadata, bytes):
                names = self._own_metadata if is_own else self._others_metadata
                names.add(feed.key_of_metadata(header))

    def _by_value(self, batch: Sequence[str]) -> set[str]:
        subjects = {key: r.subject for key, r in self._decoded(_of(batch, "receipt"), Receipt)}
        subjects |= {key: game_id.decode() for key, game_id in self._values(_of(batch, "code"))}
        return {key for key, subject in subjects.items() if _first_id(subject) in self._ids}

    def _remove_members(self, batch: Sequence[str]) -> int:
        """From the keys that all apps share."""
        database, removals = self._database, []
        for key in _of(batch, *SHARED_SETS):
            members = map(bytes.decode, database.call("ZRANGE", key, 0, -1))
            removals += [("ZREM", key, m) for m in members if self._ids & _ids_in_member(m)]
        for key in _of(batch, "backlog"):
            fields = map(bytes.decode, database.call("HKEYS", key))
            removals += [("HDEL", key, field) for field in fields if _first_id(field) in self._ids]
        return sum(sum(database.call_many(part)) for part in _batches(removals))

    def _unlink_short_receipts(self, game_ids: Sequence[str]) -> int:
        commands = [("UNLINK", *short_receipts.keys_of(game_id)) for game_id in game_ids]
        return sum(self._database.call_many(commands))

    def _unlink(self, names: Iterable[str]) -> int:
        return sum(self._database.call_many([("UNLINK", name) for name in names]))

    def _values(self, names: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        stored = zip(names, self._database.call_many([("GET", key) for key in names]), strict=True)
        return ((key, data) for key, data in stored if data)

    def _decoded(self, names: Sequence[str], kind: type[T]) -> Iterator[tuple[str, T]]:
        for key, data in self._values(names):
            with suppress(Unreadable):
                yield key, codec.decode(kind, data)


def _ids_in_member(member: str) -> set[str | None]:
    if found := _first_id(member):
        return {found}
    with suppress(Unreadable):
        message = messages.message_in(Job(0, member))
        return {getattr(message, field, None) for field in MESSAGE_IDS}
    return set()


def _first_id(text: str) -> str:
    return found[0] if (found := ID.search(text)) else ""


def _kind(key: str) -> str:
    return key.split(":")[2]


def _of(batch: Sequence[str], *kinds: str) -> list[str]:
    return [key for key in batch if _kind(key) in kinds]


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    listed = list(items)
    return (listed[start : start + BATCH] for start in range(0, len(listed), BATCH))
