"""How long to wait after a failure: for its event, and for the whole webhook."""

import random
from datetime import UTC
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from ludo.webhooks.http_client import Reply

FIRST_RETRY_MS, LONGEST_RETRY_MS = 1500, 60 * 60 * 1000
LONGEST_UNASKED_PAUSE_MS = 60_000


def retry_delay_ms(attempts: int) -> int:
    return int(
        min(FIRST_RETRY_MS * 2.5 ** min(attempts - 1, 20), LONGEST_RETRY_MS)
        * random.uniform(0.5, 1)
    )


def pause_ms(reply: Reply, attempts: int, now: int) -> int:
    """How long the webhook is to be sent nothing, or 0."""
    is_limited = reply.status == HTTPStatus.TOO_MANY_REQUESTS
    if not is_limited and reply.status != HTTPStatus.SERVICE_UNAVAILABLE:
        return 0
    if (asked := _asked_ms(reply.retry_after.strip(), now)) >= 1:
        return int(min(asked, LONGEST_RETRY_MS))
    return min(retry_delay_ms(attempts), LONGEST_UNASKED_PAUSE_MS) if is_limited else 0


def _asked_ms(retry_after: str, now: int) -> float:
    if retry_after.isdecimal():
        return float(retry_after) * 1000  # `int` refuses a very long number
    try:
        date = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return date.replace(tzinfo=date.tzinfo or UTC).timestamp() * 1000 - now
