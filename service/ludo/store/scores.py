"""Games played and won. They are counted on each game's shard, in the commit that finishes it."""

from itertools import product

from ludo.accounts.players import Identity
from ludo.game.game import Game, Status
from ludo.store import indexes, keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database


def stage(commit: Commit, before: Game | None, after: Game) -> None:
    just_finished = after.status is Status.FINISHED and not (before and before.is_over)
    if not just_finished or after.options.is_test:
        return
    for seat in after.seats:
        if handle := indexes.seat_handle(after, seat):
            key = keys.score(keys.shard_of(after.id), handle)
            commit.write("HINCRBY", key, "played", 1)
            commit.write("HINCRBY", key, "won", int(after.has_won(seat)))
    # A guest may yet be linked to an external id that sat here too, and then gets both counts.
    guests = [seat for seat in after.seats if seat.player_id and not seat.external_id]
    unclaimed = [seat for seat in after.seats if seat.external_id and not seat.player_id]
    for guest, other in product(guests, unclaimed):
        key = keys.score(keys.shard_of(after.id), guest.player_id)
        played, won = _shared_fields(indexes.seat_handle(after, other))
        commit.write("HINCRBY", key, played, 1)
        if after.has_won(guest) and after.has_won(other):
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


def _shared_fields(external_handle: str | None) -> tuple[str, str]:
    hashed = (external_handle or "")[-16:]
    return f"played with {hashed}", f"won with {hashed}"
