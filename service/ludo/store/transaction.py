"""The path of every change: load, decide, and commit unless what was loaded has changed."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, Self

from ludo.settings import DAY
from ludo.store import allowances, documents, limits, messages, receipts
from ludo.store.commit import Commit
from ludo.store.documents import D, Loaded, Ref
from ludo.store.errors import NotReplicated, OutcomeUnknown, Unavailable
from ludo.store.limits import Limit
from ludo.store.messages import Message
from ludo.store.queues import Job
from ludo.store.receipts import Receipt
from ludo.store.replication import await_replicas
from ludo.store.request import Request

# Each lost race means that another request won, so only a flood gets this far.
MAX_ATTEMPTS = 48
PAUSE_SECONDS = 0.002
# For each document. Beyond these, a request that changes nothing leaves no receipt.
IDLE_RECEIPTS_A_DAY = 50


class Result(NamedTuple, Generic[D]):
    value: D  # as it stands now
    now: int
    receipt: Receipt  # stored only if the request has an idempotency key
    events: Sequence[Any] = ()  # what it added to the document's log
    replayed: bool = False


class LostRace(Exception):
    """Someone else changed what was loaded. Nothing has been written."""


def transact(
    request: Request, ref: Ref[D], change: Callable[["Transaction[D]"], Result[D]]
) -> Result[D]:
    return Transaction(request, ref.shard, ref).run(change)


class Transaction(Generic[D]):
    """What was loaded, and the writes that are to follow from it. All are on one shard."""

    def __init__(self, request: Request, shard: int, ref: Ref[D] | None = None) -> None:
        """With no `ref`, it loads only the time and the receipt."""
        self.request, self.services = request, request.services
        self.shard, self.ref = shard, ref
        self.found: D | None = None
        self.writes = Commit()
        self._urgent: list[Job] = []
        self._receipt_id = request.receipt_id
        self._has_paid = False

    def run(self, change: Callable[[Self], Result[D]]) -> Result[D]:
        """`change` authorises the caller, decides, and saves. It runs again after a lost race."""
        for losses in range(MAX_ATTEMPTS):
            if receipt := self.load():
                return self._repeat(receipt)
            try:
                result = change(self)
                self.commit(result.receipt)
                return result
            except LostRace:
                time.sleep(random.uniform(0, losses * PAUSE_SECONDS))  # spreads a crowd out
            except NotReplicated:
                raise
            except OutcomeUnknown:
                # Only a receipt can tell whether the commit landed. Otherwise the caller must look.
                with suppress(Unavailable):  # which would tell the caller that nothing has changed
                    if self._receipt_id and (receipt := self.load()):
                        return self._repeat(receipt)._replace(replayed=False)
                raise
        raise Unavailable(f"A request lost {MAX_ATTEMPTS} races in a row.")

    def load(self) -> Receipt | None:
        """Begins an attempt. Returns the request's receipt, if it has taken effect already."""
        database, receipt_id = self.services.database, self._receipt_id
        self.writes, self._urgent = Commit(), []
        if self.ref is None:
            self.now = database.now()
            return receipts.read(database, self.shard, receipt_id) if receipt_id else None
        self.now, self.found, receipt, self.log = documents.load(database, self.ref, receipt_id)
        return receipt

    def charge_once(self, limit: Limit, *, as_crowd: bool = False) -> None:
        """However many attempts it takes. A repeat never gets here, and so is free."""
        if not self._has_paid:
            limits.charge(self.request, limit, as_crowd=as_crowd)
            self._has_paid = True

    def save(self, value: D, nonce: bytes = b"") -> Result[D]:
        """Replaces the document that was loaded."""
        assert self.ref
        if value != self.found:
            documents.save(self.writes, self.ref, self.found, value)
        receipt = Receipt(self.request.fingerprint, self.ref.name, nonce=nonce)
        return Result(value, self.now, receipt)

    def send(self, message: Message) -> None:
        """It is stored with the other writes, or not at all."""
        self._urgent += messages.stage(self.services, self.writes, self.shard, message, self.now)

    def commit(self, receipt: Receipt | None = None) -> None:
        """Writes all that has been saved so far, or nothing."""
        writes, urgent, database = self.writes, self._urgent, self.services.database
        self.writes, self._urgent = Commit(), []
        if receipt and self._receipt_id and (not writes.is_empty or self._may_keep_idle(receipt)):
            self._stage_receipt(writes, self._receipt_id, receipt)
        if writes.is_empty:  # what it found done already may be on the primary alone
            await_replicas(database, self.shard)
        elif not writes.send(database):
            raise LostRace
        messages.try_now(self.services, urgent)

    def _stage_receipt(self, writes: Commit, receipt_id: bytes, receipt: Receipt) -> None:
        receipts.stage_receipt(writes, self.shard, receipt_id, receipt)

    def _may_keep_idle(self, receipt: Receipt) -> bool:
        name, database = f"idle receipts {receipt.subject}", self.services.database
        return not allowances.spend(database, name, IDLE_RECEIPTS_A_DAY, 1, 1, seconds=DAY)

    def _repeat(self, receipt: Receipt) -> Result[D]:
        """Answers a request again, with things as they now stand."""
        self.request.require_same_body(receipt.fingerprint)
        await_replicas(self.services.database, self.shard)
        return self._result_for(receipt)._replace(replayed=True)

    def _result_for(self, receipt: Receipt) -> Result[D]:
        assert self.ref
        loaded = self._load_again(self.ref, receipt)
        assert loaded.value
        return Result(loaded.value, loaded.now, receipt)

    def _load_again(self, ref: Ref[D], receipt: Receipt) -> Loaded[D]:
        count = receipt.until - receipt.after
        loaded = documents.load(self.services.database, ref, self._receipt_id, receipt.after, count)
        if loaded.receipt != receipt:  # so this would be of another history
            raise Unavailable("A failover undid this request while it was being answered again.")
        return loaded
