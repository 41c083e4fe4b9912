"""A transaction on a game, and on any others of its shard that must change with it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ludo.context import Context
from ludo.feed.model import Notice
from ludo.game.commands import Command, Proceed
from ludo.game.events import Event
from ludo.game.game import LONGEST_LOG, Status
from ludo.games import costs
from ludo.games.advancing import advance, due_at
from ludo.games.messages import GameEnded, adds_to_totals
from ludo.games.model import HostedGame
from ludo.games.storage import log, reading, writing
from ludo.store import documents, keys, limits, short_receipts
from ludo.store.commit import Commit
from ludo.store.documents import Ref
from ludo.store.limits import Limit
from ludo.store.receipts import Receipt
from ludo.store.services import Services
from ludo.store.transaction import LostRace, Result, Transaction

GameResult = Result[HostedGame]


class GameTransaction(Transaction[HostedGame]):
    def __init__(self, context: Context, shard: int, ref: Ref[HostedGame] | None = None) -> None:
        super().__init__(context, shard, ref)
        self.context = context
        self.is_too_late = False  # an attempt has found that the caller's turn had run out

    @property
    def is_damaged(self) -> bool:
        return self.found is not None and self.log.length != self.found.game.version

    def load(self) -> Receipt | None:
        while not (receipt := self.load_as_stored()) and self.found and not self.is_damaged:
            if not end_overdue_wait(self.services, self.found, self.now):
                break
        return receipt

    def load_as_stored(self) -> Receipt | None:
        return super().load()

    def game(self, may_be_damaged: bool = False) -> HostedGame:
        return reading.existing(self.found, self.now, None if may_be_damaged else self.log)

    def apply(self, hosted: HostedGame, command: Command) -> GameResult:
        """Decides a command that has been authorised, and saves what comes of it."""
        after, events = advance(hosted, command, hosted.time(self.now))
        return self.stage(hosted, after, events)

    def save_game(
        self,
        before: HostedGame | None,
        after: HostedGame,
        events: Sequence[Event] = (),
        *,
        imported: int = 0,
        **given: Any,
    ) -> GameResult:
        """`given` is for the receipt: what a repeat needs to get the same tokens and codes."""
        if not events and after != before:  # a game's length bounds only changes that have events
            limits.charge(self.context, Limit.COSTLY)
            self.writes.needs_room = True
        return self.stage(before, after, events, imported, **given)

    def stage(
        self,
        before: HostedGame | None,
        after: HostedGame,
        events: Sequence[Event] = (),
        imported: int = 0,
        **given: Any,
    ) -> GameResult:
        """As `save_game`, for a change that is bounded or has been paid for."""
        if events or after != before:
            after = writing.save(
                self.services, self.writes, before, after, events, self.now, imported
            )
        game_id, until = after.game.id, after.game.version
        if after.game.is_over and not (before and before.game.is_over):
            earlier: Sequence[Event] = ()
            if before and adds_to_totals(after):  # if this read is newer, the commit fails
                earlier = reading.read(self.services.database, game_id, limit=LONGEST_LOG).events
            self.send(GameEnded.of(after, [*earlier, *events]))
        receipt = Receipt(self.context.fingerprint, game_id, until - len(events), until, **given)
        return Result(after, self.now, receipt, events)

    def delete_game(self, hosted: HostedGame, why: str) -> GameResult:
        writing.delete(self.services, self.writes, hosted, Notice(why, self.now))
        return Result(hosted, self.now, Receipt(self.context.fingerprint, hosted.game.id))

    def _stage_receipt(self, writes: Commit, receipt_id: bytes, receipt: Receipt) -> None:
        found = self.found
        if found and receipt.subject == found.game.id and short_receipts.can_hold(receipt):
            short_receipts.stage(writes, receipt_id, receipt, self.now)
            return
        if found and writes.is_empty:
            # A copy of this request may since have changed the game, and left a short receipt.
            documents.expect(writes, reading.ref(found.game.id), found)
        super()._stage_receipt(writes, receipt_id, receipt)

    def _result_for(self, receipt: Receipt) -> GameResult:
        """With the events that the request caused."""
        count = receipt.until - receipt.after
        costs.charge_for_events(self.context, Limit.LONG_REPEATS, count)
        now, found, _, part = self._load_again(reading.ref(receipt.subject), receipt)
        hosted = reading.existing(found, now, part)
        return Result(hosted, now, receipt, log.events_in(part, hosted.game, receipt.after, count))


def transact(
    context: Context, game_id: str, change: Callable[[GameTransaction], GameResult]
) -> GameResult:
    ref = reading.ref(game_id)
    return GameTransaction(context, ref.shard, ref).run(change)


def end_overdue_wait(services: Services, hosted: HostedGame, now: int) -> bool:
    """Does what the table's timer is late for, so that a late timer changes no outcome.

    True if the table must be read again.
    """
    due = due_at(hosted) if hosted.game.status is Status.WAITING else None
    if not due or due > hosted.time(now) or hosted.expires_at <= now:
        return False
    tx = GameTransaction(Context.of_service(services), keys.shard_of(hosted.game.id))
    tx.now = now
    after = tx.apply(hosted, Proceed()).value
    with suppress(LostRace):
        tx.commit()
    return after != hosted
