"""Games in Redis: reading them, and the guards and writes that store a change."""

import secrets
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ludo.errors import Code, no_such_game
from ludo.feed import storage as feed
from ludo.feed.model import FeedItem, Removal, items_for, removal_item
from ludo.game import timing
from ludo.game.events import Event
from ludo.game.game import LONGEST_LOG, Game, Status
from ludo.game.results import counts_in_totals, no_shows
from ludo.games.model import HostedGame
from ludo.games.storage import join_codes, notifications
from ludo.games.storage import log as packed_log
from ludo.games.storage.endings import Endings
from ludo.games.storage.indexes import entries_of
from ludo.games.storage.timers import GameTimers, packing_job, results_job
from ludo.pacing import paced
from ludo.settings import Settings
from ludo.store import codec, documents, keys, scores
from ludo.store.commit import Commit
from ludo.store.documents import Ref, Snapshot
from ludo.store.redis.database import Database
from ludo.webhooks.storage import DeliveryStore

EVENTS_A_PUSH = 1000  # Lua can unpack only so many arguments at once
SHORTEST_PACKED_LOG = 50
PACK_AFTER_MS = 5000  # by when the players and the results have read the end of the log


def existing(hosted: HostedGame | None, now: int, is_damaged: bool) -> HostedGame:
    """An expired game is gone, even if its timer has yet to remove it."""
    if hosted is None or hosted.expires_at <= now:
        raise no_such_game()
    if is_damaged:
        detail = (
            "Redis has lost some of this game's event log, so it cannot go on or be checked. "
            "Delete it, and tell the operator: Redis may be evicting keys."
        )
        raise hosted.game.conflict(Code.GAME_DAMAGED, detail)
    return hosted


class GameStore:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._feed_kept_ms = settings.feed_retention_seconds * 1000
        self.timers = GameTimers(database)
        self.deliveries = DeliveryStore(database)
        self.endings = Endings(database)

    def read(self, game_id: str, after: int = 0, limit: int = 0) -> Snapshot:
        ref = documents.game(game_id)
        now, found, _, events, is_damaged = documents.load(self._database, ref, None, after, limit)
        return Snapshot(existing(found, now, is_damaged and limit > 0), now, events, after)

    def read_many(self, game_ids: Sequence[str]) -> tuple[int, list[HostedGame]]:
        """The time, and those of the games that are there and can be read."""
        refs = [Ref(HostedGame, keys.shard_of(game_id), game_id) for game_id in game_ids]
        games = list(documents.load_many(self._database, refs).values())
        return self._database.now(), games

    def revisions(self, game_ids: Sequence[str]) -> list[str | None]:
        reads = [("HGET", keys.game(game_id), "revision") for game_id in game_ids]
        return [revision and revision.decode() for revision in self._database.call_many(reads)]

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
        game = after.game
        game_key, events_key = keys.game(game.id), keys.events(game.id)
        commit.expect(before.revision if before else None, "HGET", game_key, "revision")
        if before and not before.game.is_over:  # after that, its log may be packed at any time
            commit.expect(before.game.version, "LLEN", events_key)
        commit.needs_room |= before is None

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
        join_codes.stage(commit, before, after)
        if game.is_over and not (before and before.game.is_over):
            self._stage_ending(commit, after, now)

        if before and events:  # listeners are told of nothing else
            commit.publish(keys.channel(game.id), notifications.pack(state, entries))
        if app_id := game.options.app_id:
            items = list(items_for(before.game if before else None, after, events[imported:]))
            self._tell_app(commit, app_id, items, now)
        return after

    def rewrite(
        self, commit: Commit, game: Game, log: Sequence[Event], changed: Mapping[int, Event]
    ) -> None:
        """Replaces events, by `seq`. The same commit must save the game."""
        if game.is_over:  # so its log may be packed, by now or by the time of the commit
            packed_log.stage(commit, game, [changed.get(seq, e) for seq, e in enumerate(log, 1)])
            return
        for seq, event in changed.items():
            commit.write("LSET", keys.events(game.id), seq - 1, codec.encode_event(event, game))

    def pack(self, game_id: str) -> None:
        """Nothing that anyone is shown changes, so neither does the revision."""
        _, hosted, _, log, is_damaged = documents.load(
            self._database, documents.game(game_id), limit=LONGEST_LOG
        )
        commit = Commit(allow_oom=True)
        if hosted and hosted.game.is_over and not is_damaged:
            commit.expect(hosted.revision, "HGET", keys.game(game_id), "revision")
            packed_log.stage(commit, hosted.game, log)
        self.timers.cancel(commit, packing_job(game_id))
        commit.send(self._database)

    def delete(self, commit: Commit, hosted: HostedGame, removal: Removal) -> None:
        game, commit.allow_oom = hosted.game, True
        commit.expect(hosted.revision, "HGET", keys.game(game.id), "revision")
        commit.write("DEL", keys.game(game.id))
        commit.write("DEL", keys.events(game.id))
        self._update_indexes(commit, game.id, hosted, None, removal.at)
        self.timers.cancel(commit, packing_job(game.id))
        join_codes.stage_removal(commit, hosted)
        commit.publish(keys.channel(game.id))
        if app_id := game.options.app_id:
            self._tell_app(commit, app_id, [removal_item(hosted, removal)], removal.at)

    def _stage_ending(self, commit: Commit, hosted: HostedGame, now: int) -> None:
        game = hosted.game
        if game.version >= SHORTEST_PACKED_LOG:
            self.timers.schedule(commit, packing_job(game.id), now + PACK_AFTER_MS, now)
        if counts_in_totals(hosted):
            scores.stage(commit, hosted)
            if game.known_seats and (game.status is Status.FINISHED or no_shows(game)):
                self.timers.schedule(commit, results_job(game.id), now, now)

    def _tell_app(self, commit: Commit, app_id: str, items: Sequence[FeedItem], now: int) -> None:
        if items:
            shard = keys.shard_of(items[0].game_id)
            feed.stage(commit, shard, app_id, items, now, self._feed_kept_ms)
            self.deliveries.stage_wake(commit, shard, app_id, len(items), now)

    def _stamped(self, hosted: HostedGame, has_events: bool, now: int) -> HostedGame:
        """With a new revision. Only an event renews its life, or a loser could put off its end."""
        game, settings = hosted.game, self._settings
        bots_alone = not hosted.seat_token_hashes
        short_lived = game.options.is_test or game.status is Status.WAITING or bots_alone
        ttl = settings.short_game_ttl_seconds if short_lived else settings.game_ttl_seconds
        idle_from = now if game.options.is_test else max(now, timing.start_deadline(game) or 0)
        return replace(
            hosted,
            revision=secrets.token_hex(8),
            updated_at=now,
            last_event_at=now if has_events else hosted.last_event_at,
            expires_at=idle_from + ttl * 1000 if has_events else hosted.expires_at,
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
