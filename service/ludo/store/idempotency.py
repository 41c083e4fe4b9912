"""What safe retries need besides a receipt."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ludo.context import Context
from ludo.errors import Refusal
from ludo.store import keys, receipts
from ludo.store.errors import OutcomeUnknown, Unavailable


def shard_for_new(context: Context) -> int:
    """A repeat of a create must look for its receipt on the same shard."""
    return keys.shard_for(context.receipt_id or secrets.token_bytes(1))


def has_created(context: Context) -> bool:
    """Whether this is a repeat of a create. That can be told before its body is read."""
    if (receipt_id := context.receipt_id) is None:
        return False
    key = keys.receipt(shard_for_new(context), receipt_id.hex())
    return context.services.database.call("GET", key) is not None


@contextmanager
def one_body_a_key(context: Context) -> Iterator[bool]:
    """Around a request whose body picks its shard, so that another body would miss the receipt.

    Yields whether the request has been sent before.
    """
    database, receipt_id = context.services.database, context.receipt_id
    if receipt_id is None:
        yield False
        return
    if seen := receipts.claim_key(database, receipt_id, context.fingerprint):
        context.require_same_body(seen)
    try:
        yield seen is not None
    except OutcomeUnknown:
        raise
    except (Refusal, Unavailable):  # nothing has changed, so the key may be used again
        with suppress(Unavailable):
            receipts.release_key(database, receipt_id)
        raise
