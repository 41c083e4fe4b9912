"""Games played and won. They are counted on each game's shard, in the commit that finishes it."""

from collections.abc import Sequence
from itertools import product

from ludo.accounts.players import Identity
from ludo.game.game import Game, Status
from ludo.store import indexes, keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database


def stage(commit: Commit, game: Game) -> None:
    if game.status is not Status.FINISHED:
        return
    for seat in game.seats:
        if handle := indexes.seat_handle(game, seat):
            key = keys.score(keys.shard_of(game.id), handle)
            commit.write("HINCRBY", key, "played", 1)
            commit.write("HINCRBY", key, "won", int(game.has_won(seat)))
    # A guest may yet be linked to an external id that sat here too, and then gets both counts.
    guests = [seat for seat in game.seats if seat.player_id and not seat.external_id]
    unclaimed = [seat for seat in game.seats if seat.external_id and not seat.player_id]
    for guest, other in product(guests, unclaimed):
        key = keys.score(keys.shard_of(game.id), guest.player_id)
        played, won = _shared_fields(indexes.seat_handle(game, other))
        commit.write("HINCRBY", key, played, 1)
        if game.has_won(guest) and game.has_won(other):
            commit.write("HINCRBY", key, won, 1)


def read(database: Database, app_id: str | None, identity: Identity) -> tuple[int, int]:
    """Games played and won."""
    handles = indexes.handles(app_id, identity)
    fields = ("played", "won", *_shared_fields(handles[0]))
    shards = range(keys.SHARDS)
    replies = database.call_many(
        [("HMGET", keys.score(s, h), *fields) for h in handles for s in shards]
    )
    played, won, played_twice, won_twice = (
        sum(int(count or 0) for count in counts) for counts in zip(*replies, strict=True)
    )
    return played - played_twice, won - won_twice


def delete(database: Database, handles: Sequence[str]) -> None:
    database.call_many([("DEL", keys.score(s, h)) for h in handles for s in range(keys.SHARDS)])


def _shared_fields(external_handle: str | None) -> tuple[str, str]:
    hashed = (external_handle or "")[-16:]
    return f"played with {hashed}", f"won with {hashed}"
