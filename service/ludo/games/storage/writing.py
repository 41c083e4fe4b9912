"""The guards and writes that store a change to a game."""

from collections.abc import Sequence

from msgspec.structs import replace

from ludo.feed import storage as feed
from ludo.feed.model import Notice
from ludo.game import timing
from ludo.game.events import Event
from ludo.game.game import LONGEST_LOG, Status
from ludo.games.feed_items import items_for, removal_item
from ludo.games.model import HostedGame
from ludo.games.storage import daily_counts, join_codes, log, notifications, timers
from ludo.games.storage.indexes import entries_of
from ludo.games.storage.reading import ref
from ludo.pacing import paced
from ludo.settings import Settings
from ludo.store import documents, keys
from ludo.store.commit import Commit
from ludo.store.indexes import stage_change
from ludo.store.listeners import channel
from ludo.store.redis.database import Database
from ludo.store.services import Services
from ludo.telemetry import metrics

EVENTS_A_PUSH = 1000  # Lua can unpack only so many arguments at once


def save(
    services: Services,
    commit: Commit,
    before: HostedGame | None,
    after: HostedGame,
    events: Sequence[Event],
    now: int,
    imported: int = 0,
) -> HostedGame:
    """Adds a new or changed game to the commit, and returns it as it will be stored.

    The first `imported` events come from a record, and so stay out of the app's feed.
    """
    after = _stamped(services.settings, after, bool(events), now)
    game, where = after.game, ref(after.game.id)
    game_key, log_key = where.key, where.log_key
    documents.expect(commit, where, before)
    if before and not before.game.is_over:  # after that, its log may be packed at any time
        commit.expect(before.game.version, "LLEN", log_key)
    commit.needs_room |= before is None

    state = documents.write(commit, game_key, after)
    entries = [log.encode_event(event, game) for event in paced(events)]
    for start in range(0, len(entries), EVENTS_A_PUSH):
        commit.write("RPUSH", log_key, *entries[start : start + EVENTS_A_PUSH])
    was_indexed, is_indexed = update_indexes(services, commit, game.id, before, after, now)
    for key in (game_key, log_key):
        if not is_indexed:
            commit.write("PEXPIREAT", key, after.expires_at)
        elif before and not was_indexed:
            commit.write("PERSIST", key)
    join_codes.stage(commit, before, after)
    for milestone in daily_counts.stage(commit, before.game if before else None, game, now):
        commit.afterwards.append(metrics.games.labels(milestone.what).inc)

    if before and events:  # listeners are told of nothing else
        commit.publish(channel(where.shard, game.id), notifications.pack(state, entries))
    if (app_id := game.options.app_id) and (news := events[imported:]):
        items = list(items_for(before.game if before else None, after, news))
        feed.stage(services, commit, app_id, items, now)
    return after


def delete(services: Services, commit: Commit, hosted: HostedGame, removal: Notice) -> None:
    game, where, commit.allow_oom = hosted.game, ref(hosted.game.id), True
    documents.delete(commit, where, hosted)
    commit.write("DEL", where.log_key)
    update_indexes(services, commit, game.id, hosted, None, removal.at)
    join_codes.stage_removal(commit, hosted)
    commit.publish(channel(where.shard, game.id))
    if app_id := game.options.app_id:
        feed.stage(services, commit, app_id, [removal_item(hosted, removal)], removal.at)


def pack(database: Database, game_id: str) -> None:
    """Nothing that anyone is shown changes, so neither does the revision."""
    where = ref(game_id)
    while True:
        _, hosted, _, part = documents.load(database, where, limit=LONGEST_LOG)
        if not (hosted and hosted.game.is_over and part.length == hosted.game.version):
            return
        packed = log.pack(log.events_in(part, hosted.game, 0, LONGEST_LOG))
        documents.expect(commit := Commit(allow_oom=True), where, hosted)
        commit.write("HSET", where.key, "log", packed, "log_length", part.length)
        commit.write("DEL", where.log_key)
        if commit.send(database):
            return


def update_indexes(
    services: Services,
    commit: Commit,
    game_id: str,
    before: HostedGame | None,
    after: HostedGame | None,
    now: int | None,
) -> tuple[bool, bool]:
    """The timers too. Returns whether the game was in any index, and whether it now is."""
    old = entries_of(before) if before else set()
    new = entries_of(after) if after else set()
    stage_change(commit, keys.shard_of(game_id), old, new)
    was_due = timers.due_times(services.queues, before, bool(old)) if before else {}
    is_due = timers.due_times(services.queues, after, bool(new)) if after else {}
    timers.update(commit, game_id, was_due, is_due, now)
    return bool(old), bool(new)


def _stamped(settings: Settings, hosted: HostedGame, has_events: bool, now: int) -> HostedGame:
    """With a new revision. Only an event renews its life, or a loser could put off its end."""
    game, bots_alone = hosted.game, not hosted.seat_token_hashes
    short_lived = game.options.is_test or game.status is Status.WAITING or bots_alone
    ttl = settings.short_game_ttl_seconds if short_lived else settings.game_ttl_seconds
    idle_from = now if game.options.is_test else max(now, timing.start_deadline(game) or 0)
    return replace(
        hosted,
        revision=documents.new_revision(),
        updated_at=now,
        last_event_at=now if has_events else hosted.last_event_at,
        expires_at=idle_from + ttl * 1000 if has_events else hosted.expires_at,
    )
