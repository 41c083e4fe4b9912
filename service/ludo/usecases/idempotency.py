"""What safe retries need besides a receipt."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ludo.store import keys, receipts
from ludo.store.errors import Unavailable
from ludo.usecases.context import Context


def shard_for_new(context: Context) -> int:
    """A repeat of a create must look for its receipt on the same shard."""
    return keys.shard_for(context.receipt_id or secrets.token_bytes(1))


@contextmanager
def one_body_a_key(context: Context) -> Iterator[None]:
    """Around a request whose body picks its shard, so that another body would miss the receipt."""
    database, receipt_id = context.services.database, context.receipt_id
    if receipt_id and (seen := receipts.fingerprint_seen(database, receipt_id)):
        context.require_same_body(seen)
    yield
    if receipt_id:
        with suppress(Unavailable):  # the request has taken effect, and must be answered
            receipts.note_fingerprint(database, receipt_id, context.fingerprint)
