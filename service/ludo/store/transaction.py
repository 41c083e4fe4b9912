"""The path of every change, to a game or to any other document."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from ludo.context import Context
from ludo.errors import no_such_player
from ludo.feed.model import Removal
from ludo.game.commands import Command, Proceed
from ludo.game.decide import advance, due_at
from ludo.game.events import Event
from ludo.game.game import Status
from ludo.games.model import HostedGame
from ludo.games.storage.store import existing
from ludo.players.model import Player
from ludo.settings import DAY
from ludo.store import allowances, documents, limits, short_receipts
from ludo.store.commit import Commit
from ludo.store.documents import D, Ref
from ludo.store.errors import NotReplicated, OutcomeUnknown, Unavailable
from ludo.store.limits import Limit
from ludo.store.receipts import Receipt, await_replicas, stage_receipt

T = TypeVar("T")

# Each lost race means that another request won, so only a flood gets this far.
MAX_ATTEMPTS = 48
PAUSE_SECONDS = 0.002
# For each game or player. Beyond these, a request that changes nothing leaves no receipt.
IDLE_RECEIPTS_A_DAY = 50


class Result(NamedTuple, Generic[T]):
    value: T  # as it stands now
    now: int
    receipt: Receipt  # stored only if the request has an idempotency key
    events: Sequence[Event] = ()
    replayed: bool = False


class LostRace(Exception):
    """Someone else changed what was loaded. Nothing has been written."""


def transact(
    context: Context, ref: Ref[T], change: Callable[["Transaction[T]"], Result[T]]
) -> Result[T]:
    """`change` authorises the caller, decides, and saves. It runs again after a lost race."""
    tx = Transaction(context, ref)
    for losses in range(MAX_ATTEMPTS):
        if receipt := tx.load():
            return _repeat(context, ref, receipt)
        try:
            result = change(tx)
            tx.commit(result.receipt)
            return result
        except LostRace:
            time.sleep(random.uniform(0, losses * PAUSE_SECONDS))  # spreads a crowd out
        except NotReplicated:
            raise
        except OutcomeUnknown:
            # Only a receipt can tell whether the commit landed. Without one, the caller must look.
            with suppress(Unavailable):  # which would tell the caller that nothing has changed
                if context.receipt_id and (receipt := tx.load()):
                    return _repeat(context, ref, receipt)._replace(replayed=False)
            raise
    raise Unavailable(f"A request lost {MAX_ATTEMPTS} races in a row.")


class Transaction(Generic[T]):
    """What was loaded, and the writes that are to follow from it. All are on one shard."""

    def __init__(self, context: Context, ref: Ref[T]) -> None:
        self.context = context
        self._ref = ref
        self._services = context.services
        self._receipt_id = context.receipt_id
        self._has_paid = False
        self.is_too_late = False  # an attempt has found that the caller's turn had run out

    def load(self) -> Receipt | None:
        """Begins an attempt. Returns the request's receipt, if it has taken effect already."""
        loaded = documents.load(self._services.database, self._ref, self._receipt_id)
        self.now, self.found, self.writes = loaded.now, loaded.value, Commit()
        self.is_damaged = loaded.is_damaged
        return loaded.receipt

    def game(self: "Transaction[HostedGame]", may_be_damaged: bool = False) -> HostedGame:
        return existing(self.found, self.now, self.is_damaged and not may_be_damaged)

    def charge_once(self, limit: Limit, *, as_crowd: bool = False) -> None:
        """However many attempts it takes. A repeat never gets here, and so is free."""
        if not self._has_paid:
            limits.charge(self.context, limit, as_crowd=as_crowd)
            self._has_paid = True

    def apply(self, hosted: HostedGame, command: Command) -> Result[HostedGame]:
        """Decides a command that has been authorised, and saves what comes of it."""
        after, events = advance(hosted, command, hosted.time(self.now))
        return self.stage(hosted, after, events)

    def catch_up(self, *tables: HostedGame) -> None:
        """Ends any wait that is overdue, so that a late timer changes no outcome.

        The request then begins again, since its caller may have lost their seat.
        """
        for hosted in tables:
            due = due_at(hosted) if hosted.game.status is Status.WAITING else None
            if due and due <= hosted.time(self.now):
                self.apply(hosted, Proceed())
        if not self.writes.is_empty:
            self.commit()
            raise LostRace

    def save_game(
        self,
        before: HostedGame | None,
        after: HostedGame,
        events: Sequence[Event] = (),
        *,
        imported: int = 0,
        **given: Any,
    ) -> Result[HostedGame]:
        """`given` is for the receipt: what a repeat needs to get the same tokens and codes."""
        if not events and after != before:  # a game's length bounds only changes that have events
            limits.charge(self.context, Limit.COSTLY)
            self.writes.needs_room = True
        return self.stage(before, after, events, imported, **given)

    def delete_game(self, hosted: HostedGame, why: str) -> Result[HostedGame]:
        self._services.games.delete(self.writes, hosted, Removal(why, self.now))
        return Result(hosted, self.now, Receipt(self.context.fingerprint, hosted.game.id))

    def save(self: "Transaction[D]", value: D, nonce: bytes = b"") -> Result[D]:
        """Replaces the document that was loaded."""
        if value != self.found:
            documents.save(self.writes, self._ref, self.found, value)
        return Result(
            value, self.now, Receipt(self.context.fingerprint, self._ref.name, nonce=nonce)
        )

    def commit(self, receipt: Receipt | None = None) -> None:
        """Writes all that has been saved so far, or nothing."""
        writes, self.writes = self.writes, Commit()
        if receipt and self._receipt_id and (not writes.is_empty or self._may_keep_idle(receipt)):
            self._stage_receipt(writes, self._receipt_id, receipt)
        if writes.is_empty:  # what it found done already may be on the primary alone
            await_replicas(self._services.database, self._ref.shard)
        elif not writes.send(self._services.database):
            raise LostRace

    def stage(
        self,
        before: HostedGame | None,
        after: HostedGame,
        events: Sequence[Event] = (),
        imported: int = 0,
        **given: Any,
    ) -> Result[HostedGame]:
        """As `save_game`, for a change that is bounded or has been paid for."""
        if events or after != before:
            games = self._services.games
            after = games.save(self.writes, before, after, events, self.now, imported)
        game_id, until = after.game.id, after.game.version
        receipt = Receipt(self.context.fingerprint, game_id, until - len(events), until, **given)
        return Result(after, self.now, receipt, events)

    def _stage_receipt(self, writes: Commit, receipt_id: bytes, receipt: Receipt) -> None:
        if self._ref.kind is Player:
            masked = self.context.mask(receipt.subject.encode())
            receipt = replace(receipt, subject="", masked_subject=masked)
        if self.found and receipt.subject == self._ref.name and short_receipts.can_hold(receipt):
            short_receipts.stage(writes, receipt_id, receipt, self.now)
        else:
            if writes.is_empty and isinstance(self.found, HostedGame):
                # A copy of this request may since have changed the game, and left a short receipt.
                writes.expect(self.found.revision, "HGET", self._ref.key, "revision")
            stage_receipt(writes, self._ref.shard, receipt_id, receipt)

    def _may_keep_idle(self, receipt: Receipt) -> bool:
        name, database = f"idle receipts {receipt.subject}", self._services.database
        return not allowances.spend(database, name, IDLE_RECEIPTS_A_DAY, 1, 1, seconds=DAY)


GameTransaction = Transaction[HostedGame]
GameResult = Result[HostedGame]


def _repeat(context: Context, ref: Ref[T], receipt: Receipt) -> Result[T]:
    """Answers a request again: with the events that it caused, and things as they now stand."""
    context.require_same_body(receipt.fingerprint)
    database = context.services.database
    await_replicas(database, ref.shard)
    # A create draws a new id each time, so only the receipt knows what the first one made.
    subject = receipt.subject or context.mask(receipt.masked_subject).decode()
    ref, count = ref._replace(name=subject), receipt.until - receipt.after
    limits.charge_for_events(context, Limit.LONG_REPEATS, count)
    now, value, kept, events, is_damaged = documents.load(
        database, ref, context.receipt_id, receipt.after, count
    )
    if kept != receipt:  # these events would be of another history
        raise Unavailable("A failover undid this request while it was being answered again.")
    if value is None and ref.kind is Player:
        raise no_such_player()
    if value is None or isinstance(value, HostedGame):
        existing(value, now, is_damaged)
    assert value
    return Result(value, now, receipt, events, replayed=True)
