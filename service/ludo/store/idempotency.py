"""What safe retries need besides a receipt."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ludo.errors import Refusal
from ludo.store import keys, receipts
from ludo.store.errors import OutcomeUnknown, Unavailable
from ludo.store.request import Request


def shard_for_new(request: Request) -> int:
    """A repeat of a create must look for its receipt on the same shard."""
    return keys.shard_for(request.receipt_id or secrets.token_bytes(1))


def has_created(request: Request) -> bool:
    """Whether this is a repeat of a create. That can be told before its body is read."""
    if (receipt_id := request.receipt_id) is None:
        return False
    return receipts.read(request.services.database, shard_for_new(request), receipt_id) is not None


@contextmanager
def one_body_a_key(request: Request) -> Iterator[bool]:
    """Around a request whose body picks its shard, so that another body would miss the receipt.

    Yields whether the request has been sent before.
    """
    database, receipt_id = request.services.database, request.receipt_id
    if receipt_id is None:
        yield False
        return
    if seen := receipts.claim_key(database, receipt_id, request.fingerprint):
        request.require_same_body(seen)
    try:
        yield seen is not None
    except OutcomeUnknown:
        raise
    except (Refusal, Unavailable):  # nothing has changed, so the key may be used again
        with suppress(Unavailable):
            receipts.release_key(database, receipt_id)
        raise
