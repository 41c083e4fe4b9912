"""From a change in a game to the guards and writes that store it."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo.game.events import Event
from ludo.game.feed import Removal, items_for, removal_item
from ludo.game.game import Status
from ludo.game.hosted import HostedGame
from ludo.pacing import paced
from ludo.store import codec, feed, join_codes, keys, news, placement, scores
from ludo.store.commit import Commit
from ludo.store.receipts import RECEIPT_TTL_MS

EVENTS_A_PUSH = 1000  # Lua can unpack only so many arguments at once


class Change(NamedTuple):
    """`before` is None for a new game, and `after` is None for a deleted one."""

    game_id: str
    before: HostedGame | None
    after: HostedGame | None
    events: Sequence[Event] = ()
    history: int = 0  # how many of the events are imported, and so not news to its app
    removal: Removal | None = None


def stage(commit: Commit, change: Change, feed_kept_ms: int) -> dict[str, int]:
    """Returns when the game is next due, by queue."""
    game_id, before, after, events, *_ = change
    shard = keys.shard_of(game_id)
    commit.expect(before.revision if before else None, "HGET", keys.game(game_id), "revision")
    commit.needs_room |= before is None
    if after and not before and (pool_id := after.game.options.pool_id):
        commit.expect(0, "EXISTS", keys.shared(shard, placement.pool(pool_id)))
    old = placement.index_entries(before) if before else set()
    new = placement.index_entries(after) if after else set()

    message = b""
    if after:
        state = codec.encode(after)
        entries = [codec.encode_event(event, after.game) for event in paced(events)]
        message = news.pack(state, entries)
        _write_game(commit, after, state, entries)
        _write_expiry(commit, after, expiring=not new, was_expiring=not old)
        scores.stage(commit, before.game if before else None, after.game)
    else:
        commit.write("DEL", keys.game(game_id))
        commit.write("DEL", keys.events(game_id))
    for name, member in old - new:
        commit.write("ZREM", keys.shared(shard, name), member)
    for name, member in new - old:
        commit.write("ZADD", keys.shared(shard, name), 0, member)

    was_due = placement.due_times(before, bool(old)) if before else {}
    due = placement.due_times(after, bool(new)) if after else {}
    for queue in was_due.keys() - due.keys():
        commit.write("ZREM", keys.shared(shard, queue), game_id)
    for queue, time in due.items():
        commit.write("ZADD", keys.shared(shard, queue), time, game_id)

    _write_join_code(commit, change)
    if before:
        commit.publish(keys.channel(game_id), message)
    _write_feed(commit, change, feed_kept_ms)
    return due


def _write_game(commit: Commit, hosted: HostedGame, state: bytes, entries: list[bytes]) -> None:
    game_id = hosted.game.id
    commit.write("HSET", keys.game(game_id), *codec.state_fields(state, hosted.revision))
    for start in range(0, len(entries), EVENTS_A_PUSH):
        commit.write("RPUSH", keys.events(game_id), *entries[start : start + EVENTS_A_PUSH])


def _write_expiry(commit: Commit, hosted: HostedGame, expiring: bool, was_expiring: bool) -> None:
    for key in (keys.game(hosted.game.id), keys.events(hosted.game.id)):
        if expiring:
            commit.write("PEXPIREAT", key, hosted.expires_at)
        elif was_expiring:
            commit.write("PERSIST", key)


def _write_feed(commit: Commit, change: Change, kept_ms: int) -> None:
    game_id, before, after, events, history, removal = change
    shard = keys.shard_of(game_id)
    if after and (app_id := after.game.options.app_id):
        items = items_for(before.game if before else None, after.game, events[history:])
        feed.stage(commit, shard, app_id, items, after.updated_at, kept_ms)
    elif before and removal and (app_id := before.game.options.app_id):
        feed.stage(commit, shard, app_id, [removal_item(before.game, removal)], removal.at, kept_ms)


def _write_join_code(commit: Commit, change: Change) -> None:
    game_id, before, after, *_ = change
    hosted = after or before
    if hosted is None or hosted.join_code is None:
        return
    key = keys.join_code(join_codes.shard_of(hosted.join_code), hosted.join_code)
    if after is None:
        commit.write("DEL", key)
    elif before is None or before.game.status is Status.WAITING:
        if before is None:
            commit.expect(0, "EXISTS", key)
        # It outlives the start by as long as a join can be retried.
        until = after.expires_at if after.game.status is Status.WAITING else 0
        commit.write("SET", key, game_id, "PXAT", max(until, after.updated_at + RECEIPT_TTL_MS))
