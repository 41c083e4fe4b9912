"""What safe retries need besides a receipt."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from ludo.store import receipts
from ludo.store.errors import Unavailable
from ludo.usecases.call import Call

T = TypeVar("T")

# Each lost race means that another request won, so only a flood gets this far.
MAX_ATTEMPTS = 48
PAUSE_SECONDS = 0.002


def until_committed(attempt: Callable[[], T | None]) -> T:
    """`attempt` returns None when it loses a race."""
    for losses in range(MAX_ATTEMPTS):
        if result := attempt():
            return result
        time.sleep(random.uniform(0, losses * PAUSE_SECONDS))  # spreads a crowd out
    raise Unavailable(f"A request lost {MAX_ATTEMPTS} races in a row.")


@contextmanager
def one_body_a_key(call: Call) -> Iterator[None]:
    """Around a request whose body picks its shard, so that another body would miss the receipt."""
    database, receipt_id = call.backend.database, call.receipt_id
    if receipt_id and (seen := receipts.fingerprint_seen(database, receipt_id)):
        call.require_same_body(seen)
    yield
    if receipt_id:
        with suppress(Unavailable):  # the request has taken effect, and must be answered
            receipts.note_fingerprint(database, receipt_id, call.fingerprint)
