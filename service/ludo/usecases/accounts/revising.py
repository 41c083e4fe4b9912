"""The path of a change to a player or to an app's webhooks, which is a game's in small."""

import secrets
from collections.abc import Callable
from typing import Generic, NamedTuple

from ludo.store import documents
from ludo.store.commit import Commit
from ludo.store.documents import D, Place
from ludo.store.receipts import Receipt, await_replicas, stage_receipt
from ludo.usecases import limits
from ludo.usecases.call import Call
from ludo.usecases.limits import Limit
from ludo.usecases.retries import until_committed


class Revised(NamedTuple, Generic[D]):
    value: D
    nonce: bytes
    replayed: bool


def revise(
    call: Call, place: Place[D], edit: Callable[[D | None, int, bytes], D], *, creates: bool = False
) -> Revised[D]:
    """`edit` takes what is stored, the time, and a nonce from which to derive ids and tokens."""
    database, receipt_id, nonce = call.backend.database, call.receipt_id, secrets.token_bytes(16)
    unpaid = creates

    def attempt() -> Revised[D] | None:
        nonlocal unpaid
        now, before, receipt = documents.load(database, place, receipt_id)
        if receipt:
            call.require_same_body(receipt.fingerprint)
            await_replicas(database, place.shard)
            # A create draws a new id each time, so the receipt names what the first one made.
            first = documents.load(database, place._replace(name=receipt.game_id)).value
            assert first, "documents are never deleted"
            return Revised(first, receipt.nonce, replayed=True)
        if unpaid:
            limits.charge(call, Limit.CREATING)
            unpaid = False
        commit = Commit()
        commit.needs_room = creates
        documents.stage(commit, place, before, after := edit(before, now, nonce))
        if receipt_id:
            receipt = Receipt(call.fingerprint, place.name, nonce=nonce)
            stage_receipt(commit, place.shard, receipt_id, receipt)
        return Revised(after, nonce, replayed=False) if commit.send(database) else None

    return until_committed(attempt)
