"""Results, careers and scores, which all become the player's own."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ludo.migrations import parcels
from ludo.migrations.batches import last_part, name_in, read_each, read_old, unless_unreadable
from ludo.migrations.owners import Handle, Owners, alias_id
from ludo.migrations.parcels import Packed, Parcel
from ludo.players import storage as players
from ludo.players.model import Player, Totals
from ludo.results.model import OtherSeat, PlayerResult
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.services import Services

T = TypeVar("T")

COUNTS = (b"played", b"won", b"tied")


class Career(Struct, frozen=True):
    """Of a player, or of an external id that was seated before it had one."""

    revision: str = ""
    player_id: str | None = None
    external_id: str | None = None
    name: str | None = None  # of their latest seat
    totals: tuple[int, int, tuple[int, ...]] = (0, 0, (0,) * 6)  # captures, no-shows and dice
    ladders: tuple[str, ...] = ()
    since: int = 0  # earlier results meant someone who has been deleted
    owner_id: str | None = None  # which is not stored


def move_results(services: Services, owners: Owners, result_keys: Sequence[str]) -> int:
    """Before the careers go, since a result names its owner and its opponents by theirs."""

    def pack(result_keys: Sequence[str]) -> Packed:
        stored = read_each(services.database, "LRANGE", result_keys, 0, -1)
        lists = {key: [*_readable(PlayerResult, key, each)] for key, each in stored.items()}
        seats = (s for each in lists.values() for r in each for s in (*r.opponents, r.partner) if s)
        named = filter(None, (seat.player_id for seat in seats))
        careers, packed = _careers(services, owners, [*named, *map(last_part, lists)]), {}
        unread = (_key("career", id_) for id_ in map(last_part, lists) if id_ not in careers)
        for key in read_each(services.database, "EXISTS", unread):  # so nobody knows whose they are
            del lists[_key("results", last_part(key))]
        for key, results in lists.items():
            (commit := Commit()).expect(stored[key][0], "LINDEX", key, 0)
            own = careers.get(last_part(key), Career())
            results = [_with_player_ids(result, careers) for result in results]
            packed[key] = (
                commit,
                Parcel(own.owner_id, results=(*results,), is_by_external_id=not own.player_id),
            )
        return packed

    return parcels.move(services, result_keys, pack)


def move_careers(services: Services, owners: Owners, career_keys: Sequence[str]) -> int:
    """One that an old service has just given a result waits for the next pass."""

    def pack(career_keys: Sequence[str]) -> Packed:
        careers, packed = _careers(services, owners, map(last_part, career_keys)), {}
        with_results = read_each(
            services.database, "EXISTS", (_key("results", id_) for id_ in careers)
        )
        for id_, career in careers.items():
            if _key("results", id_) not in with_results:
                (commit := Commit()).expect(
                    career.revision, "HGET", _key("career", id_), "revision"
                )
                parcel = Parcel(
                    career.owner_id, Totals(0, 0, 0, *career.totals), career.ladders, career.name
                )
                packed[_key("career", id_)] = commit, parcel
        return packed

    return parcels.move(services, career_keys, pack)


def move_scores(services: Services, owners: Owners, score_keys: Sequence[str]) -> int:
    """Games played and won were counted on each game's shard, by player id or by external id."""

    def pack(score_keys: Sequence[str]) -> Packed:
        stored = read_each(services.database, "HGETALL", score_keys)
        names = {key: name_in(key).split(":")[1:] for key in stored}
        handles = {k: Handle(n[0], bytes.fromhex(n[1])) for k, n in names.items() if len(n) == 2}
        found = owners.of(handles.values(), revives=False)
        ids = {key: found.get(handles[key]) if key in handles else names[key][0] for key in stored}
        known, packed = players.find_players(services, filter(None, ids.values())), {}
        for key, flat in stored.items():
            (commit := Commit()).expect_list(flat, ("HGETALL", key))
            packed[key] = commit, Parcel(ids[key], _score(flat, known.get(ids[key] or "")))
        return packed

    return parcels.move(services, score_keys, pack)


def _score(flat: Sequence[bytes], player: Player | None) -> Totals:
    """Less the games that a linked guest also has under their external id."""
    counts = dict(zip(flat[::2], map(int, flat[1::2]), strict=True))
    twin = (
        b" with " + Handle.of("", (player and player.external_id) or "").hashed.hex()[-16:].encode()
    )
    played, won, tied = (counts.get(name, 0) - counts.get(name + twin, 0) for name in COUNTS)
    return Totals(played, won, tied)


def _readable(kind: type[T], key: str, stored: Iterable[bytes]) -> Iterator[T]:
    for data in stored:
        with unless_unreadable(key):
            yield codec.decode(kind, data)


def _key(kind: str, career_id: str) -> str:
    return keys.shared(keys.shard_of(career_id), f"{kind}:{career_id}")


def _careers(services: Services, owners: Owners, ids: Iterable[str]) -> dict[str, Career]:
    found = read_old(services.database, [_key("career", career_id) for career_id in set(ids)])
    careers = {
        last_part(old.key): career
        for old in found
        for career in _readable(Career, old.key, [codec.encode(old.fields)])
    }
    # A career does not say whose app's its external id is, but its own id follows from both.
    handles = {
        career_id: Handle.of(app_id, career.external_id)
        for career_id, career in careers.items()
        if career.external_id and not career.player_id
        for app_id in owners.app_ids
        if _career_id(alias_id(app_id, career.external_id)) == career_id
    }
    by_handle = owners.of(handles.values(), revives=False)
    return {
        id_: replace(
            career, owner_id=by_handle.get(handles[id_]) if id_ in handles else career.player_id
        )
        for id_, career in careers.items()
        if career.player_id or id_ in handles  # or its app is newer than this pass
    }


def _career_id(player_id: str) -> str:
    return keys.id_from("career", bytes([keys.shard_of(player_id)]) + keys.digest(player_id))


def _with_player_ids(result: PlayerResult, careers: dict[str, Career]) -> PlayerResult:
    def named(seat: OtherSeat) -> OtherSeat:
        career = careers.get(seat.player_id or "", Career())
        return replace(
            seat, player_id=career.owner_id if career.since <= result.finished_at else None
        )

    partner = result.partner and named(result.partner)
    return replace(result, opponents=tuple(map(named, result.opponents)), partner=partner)
