"""How long to wait after a failure: for its event, and for the whole webhook."""

from datetime import UTC
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from random import Random

from ludo.webhooks.http_client import Reply

FIRST_RETRY_MS, LONGEST_RETRY_MS = 1500, 5 * 60 * 1000
LONGEST_PAUSE_MS, LONGEST_UNASKED_PAUSE_MS = 60 * 60 * 1000, 60_000
# So also the most retries that an outage adds. Fewer would take a refused game for an outage.
FAILURES_BEFORE_BACKOFF = 250
LONGEST_PROBE_DELAY_MS = 30_000
MOST_RETRIES = 100  # of a cursor, beyond which an event is dropped after so many refusals:
MOST_REFUSALS = 10


def retry_delay_ms(attempts: int, random: Random) -> int:
    return int(
        min(FIRST_RETRY_MS * 2.5 ** min(attempts - 1, 20), LONGEST_RETRY_MS)
        * random.uniform(0.5, 1)
    )


def is_backing_off(failures: int) -> bool:
    return failures >= FAILURES_BEFORE_BACKOFF


def probe_delay_ms(failures: int, random: Random) -> int:
    delay = retry_delay_ms(failures - FAILURES_BEFORE_BACKOFF + 1, random)
    return min(delay, LONGEST_PROBE_DELAY_MS)


def backed_off_retry_ms(age_ms: int, random: Random) -> int:
    """How long a retry that was not the probe waits. By age, since it has no new attempts."""
    return int(min(age_ms, LONGEST_RETRY_MS) * random.uniform(0.5, 1))


def pause_ms(reply: Reply, attempts: int, now: int, random: Random) -> int:
    """How long the webhook is to be sent nothing, or 0."""
    is_limited = reply.status == HTTPStatus.TOO_MANY_REQUESTS
    if not is_limited and reply.status != HTTPStatus.SERVICE_UNAVAILABLE:
        return 0
    if (asked := _asked_ms(reply.retry_after.strip(), now)) >= 1:
        return int(min(asked, LONGEST_PAUSE_MS))
    return min(retry_delay_ms(attempts, random), LONGEST_UNASKED_PAUSE_MS) if is_limited else 0


def _asked_ms(retry_after: str, now: int) -> float:
    if retry_after.isdecimal():
        return float(retry_after) * 1000  # `int` refuses a very long number
    try:
        date = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return date.replace(tzinfo=date.tzinfo or UTC).timestamp() * 1000 - now
