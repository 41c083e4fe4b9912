import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx

from ludo_client.types import FieldError


class LudoError(Exception):
    """A call that failed. Branch on `code` and `reason`; the message is written for programmers."""

    def __init__(self, detail: str, **facts: Any) -> None:
        super().__init__(detail)
        self.code: str = facts.get("code", "unreachable")
        self.reason: str | None = facts.get("reason")
        self.status: int | None = facts.get("status")
        self.errors: list[FieldError] = facts.get("errors", [])
        """With `invalid_request`, each thing that is wrong."""
        self.version: int | None = facts.get("version")
        """With a conflict, the game's version."""
        self.retry_after: float | None = facts.get("retry_after")
        """The seconds that the service asked you to wait."""
        self.request_id: str | None = facts.get("request_id")
        self.is_uncertain = False
        """Whether the request may have taken effect all the same."""


class UnreachableError(LudoError):
    """No reply came from the service. Its `code` is `unreachable`."""


class InvalidRequestError(LudoError): ...


class UnauthorizedError(LudoError): ...


class ForbiddenError(LudoError): ...


class NotFoundError(LudoError): ...


class ConflictError(LudoError): ...


class RateLimitError(LudoError): ...


class ServiceError(LudoError): ...


class VerificationError(Exception):
    """A webhook's signature, or a game's dice, did not check out."""


class SearchCancelledError(Exception): ...


class TableClosedError(Exception):
    """What was waited for cannot happen, since the game is over or its table has been closed."""


GONE = ("not_found", "game_damaged")
BY_STATUS: dict[int, type[LudoError]] = {
    400: InvalidRequestError,
    401: UnauthorizedError,
    403: ForbiddenError,
    404: NotFoundError,
    409: ConflictError,
    413: InvalidRequestError,
    422: InvalidRequestError,
    429: RateLimitError,
    500: ServiceError,
    503: ServiceError,
}


def error_of(response: httpx.Response) -> LudoError:
    """What a reply that is not a success stands for."""
    status, headers = response.status_code, response.headers
    facts = {
        "status": status,
        "retry_after": _seconds_in(headers.get("Retry-After", "")),
        "request_id": headers.get("X-Request-Id"),
    }
    kind = BY_STATUS.get(status, LudoError)
    if "problem+json" in headers.get("Content-Type", ""):
        problem = response.json()
        fields = [f"{each['pointer']}: {each['detail']}" for each in problem.get("errors", [])]
        detail = problem.pop("detail", "")
        return kind(" ".join(fields) if len(fields) > 1 else detail, **problem | facts)
    detail = f"Something other than Ludo, such as a proxy, answered with status {status}."
    if status >= 500 or status == 408:
        return UnreachableError(detail, **facts)
    return kind(detail, code="rate_limited" if status == 429 else "unexpected_reply", **facts)


def _seconds_in(text: str) -> int | None:
    """A proxy may send a date."""
    if text.isdecimal():
        return int(text)
    date = parsedate_tz(text)
    return max(0, math.ceil(mktime_tz(date) - time.time())) if date else None


@contextmanager
def ignoring(*codes: str) -> Iterator[None]:
    try:
        yield
    except LudoError as error:
        if error.code not in codes:
            raise
