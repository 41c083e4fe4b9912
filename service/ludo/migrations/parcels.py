"""Moving a value to a player on another shard, exactly once.

One commit turns the old key into a parcel. A second adds the parcel to the player, with a mark.
"""

import secrets
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ludo.migrations.batches import attempts, convert, name_in, read_each, send, shard_in
from ludo.migrations.owners import gone_among
from ludo.players import storage as players
from ludo.players.model import NO_TOTALS, Player, Totals
from ludo.results.model import PlayerResult
from ludo.results.storage import results
from ludo.store import codec, keys
from ludo.store.commit import Commit
from ludo.store.marks import Mark
from ludo.store.services import Services

PREFIX = "migration:parcel:"
MARK_KEPT_MS = 60 * 60 * 1000  # once its parcel is gone, for another process that has read it


class Parcel(Struct, frozen=True, omit_defaults=True):
    player_id: str | None  # None if it is nobody's any more
    totals: Totals = NO_TOTALS
    ladders: tuple[str, ...] = ()
    seat_name: str | None = None
    results: tuple[PlayerResult, ...] = ()
    is_by_external_id: bool = False  # so it is the one shown, of a game with two of their seats


Packed = dict[str, tuple[Commit, Parcel]]  # by old key: its guards, and what it becomes


def move(
    services: Services, old_keys: Sequence[str], pack: Callable[[Sequence[str]], Packed]
) -> int:
    parcel_keys = []

    def stage(old_keys: Sequence[str]) -> dict[str, Commit]:
        packed = pack(old_keys)
        for key, (commit, parcel) in packed.items():
            parcel_keys.append(keys.shared(shard_in(key), PREFIX + secrets.token_hex(8)))
            commit.write("SET", parcel_keys[-1], codec.encode(parcel))
            commit.write("DEL", key)
        return {key: commit for key, (commit, _) in packed.items()}

    count = convert(services.database, old_keys, stage)
    deliver(services, parcel_keys)
    return count


def deliver(services: Services, parcel_keys: Sequence[str]) -> int:
    database, marks = services.database, set[str]()
    stored = read_each(database, "GET", parcel_keys)
    parcels = {key: codec.decode(Parcel, data) for key, data in stored.items()}
    for _ in attempts():
        if all(send(database, _stage_deliveries(services, parcels, marks))):
            break
    owners = {parcel.player_id for parcel in parcels.values() if parcel.player_id}
    unreadable = owners - players.find_players(services, owners).keys()
    unreadable -= gone_among(services, unreadable)  # whose parcels wait for them to be repaired
    done = read_each(
        database, "DEL", (k for k, p in parcels.items() if p.player_id not in unreadable)
    )
    read_each(database, "PEXPIRE", marks, MARK_KEPT_MS)
    return len(done)


def _stage_deliveries(
    services: Services, parcels: Mapping[str, Parcel], marks: set[str]
) -> list[Commit]:
    """A commit for each player who has parcels to come. It adds to `marks`, delivered or not."""
    found = players.find_players(services, filter(None, (p.player_id for p in parcels.values())))
    by_player = defaultdict[str, dict[Mark, Parcel]](dict)
    for key, parcel in parcels.items():
        if player := found.get(parcel.player_id or ""):
            mark = Mark(keys.shard_of(player.id), name_in(key), "moved")
            by_player[player.id][mark] = parcel
            marks.add(mark.key)
    done, commits = read_each(services.database, "GET", marks), []
    for player in {player.id: player for player in found.values()}.values():
        if due := {mark: p for mark, p in by_player[player.id].items() if mark.key not in done}:
            commits.append(commit := Commit())
            _add(services, commit, player, [*due.values()])
            for mark in due:
                mark.stage(commit)
    return commits


def _add(services: Services, commit: Commit, before: Player, parcels: Sequence[Parcel]) -> None:
    if any(parcel.results for parcel in parcels):
        shown = results.read(services.database, before.id)
        for each in parcels:  # of two for one game, the later is kept
            shown = [*shown, *each.results] if each.is_by_external_id else [*each.results, *shown]
        results.stage_all(commit, before.id, shown)
    after = replace(
        before,
        totals=sum((parcel.totals for parcel in parcels), before.totals),
        ladders=tuple(dict.fromkeys((*before.ladders, *(n for p in parcels for n in p.ladders)))),
        seat_name=before.seat_name or next((p.seat_name for p in parcels if p.seat_name), None),
    )
    players.stage(commit, before, after)
