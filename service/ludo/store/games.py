"""Games in Redis: reading them, and the guards and writes that store a change."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from ludo.accounts.feed import Removal, items_for, removal_item
from ludo.errors import no_such_game
from ludo.game.events import Event
from ludo.game.game import Status
from ludo.game.hosted import HostedGame
from ludo.pacing import paced
from ludo.settings import Settings
from ludo.store import codec, documents, feed, join_codes, keys, notifications, scores
from ludo.store.commit import Commit
from ludo.store.documents import Loaded, Snapshot
from ludo.store.errors import Unreadable
from ludo.store.indexes import entries_of
from ludo.store.receipts import RECEIPT_TTL_MS
from ludo.store.redis.database import Database
from ludo.store.timers import GameTimers

EVENTS_A_PUSH = 1000  # Lua can unpack only so many arguments at once


def existing(hosted: HostedGame | None, now: int) -> HostedGame:
    """An expired game is gone, even if its timer has yet to remove it."""
    if hosted is None or hosted.expires_at <= now:
        raise no_such_game()
    return hosted


class GameStore:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._feed_kept_ms = settings.feed_retention_seconds * 1000
        self.timers = GameTimers(database)

    def read(self, game_id: str, after: int = 0, limit: int = 0) -> Snapshot:
        ref = documents.game(game_id)
        now, hosted, _, events = documents.load(self._database, ref, None, after, limit)
        return Snapshot(existing(hosted, now), now, events, after)

    def read_many(self, game_ids: Sequence[str]) -> tuple[int, list[HostedGame]]:
        """The time, and those of the games that are there and can be read."""
        reads = [("HMGET", keys.game(game_id), "format", "state") for game_id in game_ids]
        games = []
        for stored_format, state in self._database.call_many(reads):
            if state:
                with suppress(Unreadable):
                    games.append(codec.decode_state(HostedGame, stored_format, state))
        return self._database.now(), games

    def revisions(self, game_ids: Sequence[str]) -> list[str | None]:
        reads = [("HGET", keys.game(game_id), "revision") for game_id in game_ids]
        return [revision and revision.decode() for revision in self._database.call_many(reads)]

    def find(self, join_code: str) -> str | None:
        found = self._database.call("GET", _code_key(join_code))
        return found.decode() if found else None

    def waiting_in(self, shard: int, pool_id: str) -> Loaded[HostedGame] | None:
        """The game that is filling in a matchmaking pool."""
        key = keys.shared(shard, keys.POOL.format(pool_id))
        for member in self._database.call("ZRANGE", key, 0, 0):
            ref = documents.game(member.decode().partition(":")[2])
            with suppress(Unreadable):
                if (loaded := documents.load(self._database, ref)).value:
                    return loaded
            self._database.call("ZREM", key, member)  # or a lost game would block its pool
        return None

    def save(
        self,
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
        after = self._stamped(after, bool(events), now)
        game, shard = after.game, keys.shard_of(after.game.id)
        game_key, events_key = keys.game(game.id), keys.events(game.id)
        commit.expect(before.revision if before else None, "HGET", game_key, "revision")
        if before is None:
            commit.needs_room = True
            if pool_id := game.options.pool_id:  # a pool has only one waiting game
                commit.expect(0, "EXISTS", keys.shared(shard, keys.POOL.format(pool_id)))

        state = codec.encode(after)
        entries = [codec.encode_event(event, game) for event in paced(events)]
        commit.write("HSET", game_key, *codec.state_fields(state, after.revision))
        for start in range(0, len(entries), EVENTS_A_PUSH):
            commit.write("RPUSH", events_key, *entries[start : start + EVENTS_A_PUSH])
        was_indexed, is_indexed = self._update_indexes(commit, game.id, before, after, now)
        for key in (game_key, events_key):
            if not is_indexed:
                commit.write("PEXPIREAT", key, after.expires_at)
            elif not was_indexed:
                commit.write("PERSIST", key)
        _keep_join_code(commit, before, after)
        scores.stage(commit, before.game if before else None, game)

        if before and events:  # listeners are told of nothing else
            commit.publish(keys.channel(game.id), notifications.pack(state, entries))
        if app_id := game.options.app_id:
            items = list(items_for(before.game if before else None, game, events[imported:]))
            feed.stage(commit, shard, app_id, items, now, self._feed_kept_ms)
        return after

    def delete(self, commit: Commit, hosted: HostedGame, removal: Removal) -> None:
        game, commit.allow_oom = hosted.game, True
        commit.expect(hosted.revision, "HGET", keys.game(game.id), "revision")
        commit.write("DEL", keys.game(game.id))
        commit.write("DEL", keys.events(game.id))
        self._update_indexes(commit, game.id, hosted, None, removal.at)
        if hosted.join_code:
            commit.write("DEL", _code_key(hosted.join_code))
        commit.publish(keys.channel(game.id))
        if app_id := game.options.app_id:
            shard, items = keys.shard_of(game.id), [removal_item(game, removal)]
            feed.stage(commit, shard, app_id, items, removal.at, self._feed_kept_ms)

    def _stamped(self, hosted: HostedGame, has_events: bool, now: int) -> HostedGame:
        """With a new revision and a new time to live."""
        game, settings = hosted.game, self._settings
        bots_alone = not hosted.seat_token_hashes
        short_lived = game.options.is_test or game.status is Status.WAITING or bots_alone
        ttl = settings.short_game_ttl_seconds if short_lived else settings.game_ttl_seconds
        return replace(
            hosted,
            revision=secrets.token_hex(8),
            updated_at=now,
            last_event_at=now if has_events else hosted.last_event_at,
            expires_at=now + ttl * 1000,
        )

    def _update_indexes(
        self,
        commit: Commit,
        game_id: str,
        before: HostedGame | None,
        after: HostedGame | None,
        now: int,
    ) -> tuple[bool, bool]:
        """The timers too. Returns whether the game was in any index, and whether it now is."""
        shard = keys.shard_of(game_id)
        old = entries_of(before) if before else set()
        new = entries_of(after) if after else set()
        for name, member in old - new:
            commit.write("ZREM", keys.shared(shard, name), member)
        for name, member in new - old:
            commit.write("ZADD", keys.shared(shard, name), 0, member)
        was_due = self.timers.due_times(before, bool(old)) if before else {}
        is_due = self.timers.due_times(after, bool(new)) if after else {}
        self.timers.update(commit, game_id, was_due, is_due, now)
        return bool(old), bool(new)


def _keep_join_code(commit: Commit, before: HostedGame | None, after: HostedGame) -> None:
    if after.join_code is None or (before and before.game.status is not Status.WAITING):
        return
    key = _code_key(after.join_code)
    if before is None:
        commit.expect(0, "EXISTS", key)
    # It outlives the start by as long as a join can be retried.
    until = after.expires_at if after.game.status is Status.WAITING else 0
    commit.write("SET", key, after.game.id, "PXAT", max(until, after.updated_at + RECEIPT_TTL_MS))


def _code_key(join_code: str) -> str:
    return keys.join_code(join_codes.shard_of(join_code), join_code)
