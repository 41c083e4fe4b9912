"""Games played and won. They are counted on each game's shard, in the commit that finishes it."""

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
            commit.write("HINCRBY", key, "won", int(seat.color in after.winners))


def read(database: Database, app_id: str | None, identity: Identity) -> tuple[int, int]:
    replies = database.call_many(
        [
            ("HMGET", keys.score(shard, handle), "played", "won")
            for handle in indexes.handles(app_id, identity)
            for shard in range(keys.SHARDS)
        ]
    )
    played, won = (
        sum(int(count or 0) for count in counts) for counts in zip(*replies, strict=True)
    )
    return played, won
