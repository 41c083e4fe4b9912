"""Games played, won and tied. They are counted in the commit that finishes each game."""

from collections.abc import Sequence
from itertools import product
from operator import sub

from ludo.game.game import Status
from ludo.game.results import results_of
from ludo.game.seats import Seat
from ludo.games.model import HostedGame
from ludo.games.storage import indexes
from ludo.players.model import Identity
from ludo.results.model import Score
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.redis.database import Database

COUNTS = ("played", "won", "tied")  # in the order of `Score`


def stage(commit: Commit, hosted: HostedGame) -> None:
    game = hosted.game
    if game.status is not Status.FINISHED:
        return
    results, shard = results_of(game, hosted.disqualified), keys.shard_of(game.id)

    def counts(seat: Seat) -> list[str]:
        return [count for count in COUNTS if count in ("played", results[seat.color].outcome)]

    for seat in game.seats:
        if handle := indexes.seat_handle(game, seat):
            for count in counts(seat):
                commit.write("HINCRBY", keys.score(shard, handle), count, 1)
    # A guest may yet be linked to an external id that sat here too, and then gets both counts.
    guests = [seat for seat in game.seats if seat.player_id and not seat.external_id]
    unclaimed = [seat for seat in game.seats if seat.external_id and not seat.player_id]
    for guest, other in product(guests, unclaimed):
        for count in filter(counts(other).__contains__, counts(guest)):
            field = _shared(count, indexes.seat_handle(game, other))
            commit.write("HINCRBY", keys.score(shard, guest.player_id), field, 1)


def read(database: Database, app_id: str | None, identity: Identity) -> Score:
    handles = indexes.handles(app_id, identity)
    fields = (*COUNTS, *(_shared(count, handles[0]) for count in COUNTS))
    shards = range(keys.SHARDS)
    replies = database.call_many(
        [("HMGET", keys.score(s, h), *fields) for h in handles for s in shards]
    )
    sums = [sum(int(count or 0) for count in counts) for counts in zip(*replies, strict=True)]
    return Score(*map(sub, sums[: len(COUNTS)], sums[len(COUNTS) :]))


def delete(database: Database, handles: Sequence[str]) -> None:
    database.call_many([("DEL", keys.score(s, h)) for h in handles for s in range(keys.SHARDS)])


def _shared(count: str, external_handle: str | None) -> str:
    """The field for the games that are counted under both of a player's handles."""
    return f"{count} with {(external_handle or '')[-16:]}"
