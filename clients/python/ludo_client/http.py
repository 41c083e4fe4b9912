"""One request, retried until the service has answered it."""

import asyncio
import json
import math
import random
import re
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

import httpx

from ludo_client.errors import (
    LudoError,
    NotFoundError,
    RateLimitError,
    ServiceError,
    UnreachableError,
    error_of,
)

LONGEST_WAIT_SECONDS = 30  # a longer `Retry-After` is for the app to explain
MOST_INTERNAL_ERRORS = 4

# Its own, so that retries do not shift the numbers of a program that has seeded `random`.
_jitter = random.SystemRandom()


@dataclass
class Request:
    method: str
    path: str
    """Such as `v1/games`, with any query."""
    body: Mapping[str, Any] | None = None
    token: str | None = None
    key: str | None = None
    """The idempotency key."""
    wait_seconds: float = 0
    """How long the service may hold it, as a long poll."""
    reply: str = "json"
    may_be_repeat: bool = False


class Http:
    def __init__(
        self,
        url: str,
        retry_seconds: float,
        timeout_seconds: float,
        transport: httpx.AsyncBaseTransport | None,
    ) -> None:
        self._url = re.sub(r"(/v1)?/*$", "", str(url).strip())
        if not re.fullmatch(r"(?i)https?://[^\s/?#]+[^\s?#]*", self._url):
            raise ValueError("`url` must be the service's address, such as http://localhost:8000.")
        self._retry_seconds = retry_seconds
        self._timeout_seconds = timeout_seconds
        self._transport = transport
        self._client: httpx.AsyncClient | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    async def send(
        self,
        request: Request,
        retry_seconds: float | None = None,
        timeout_seconds: float | None = None,
        give_up_at: float = math.inf,
    ) -> Any:
        """The reply's content. Raises a LudoError if it is refused, or if time runs out."""
        patience = self._retry_seconds if retry_seconds is None else retry_seconds
        give_up_at = min(give_up_at, time.time() + patience)
        seconds = (timeout_seconds or self._timeout_seconds) + request.wait_seconds
        is_uncertain, failures, internal_errors = request.may_be_repeat, 0, 0
        while True:
            try:
                return await self._attempt(request, seconds)
            except LudoError as error:
                # A DELETE has no idempotency key, so this is how its repeat is answered.
                if is_uncertain and request.method == "DELETE" and error.code == "not_found":
                    return None
                # A 401 or a 429 comes before the service looks for an earlier attempt.
                if error.status in (401, 429):
                    error.is_uncertain = is_uncertain and request.method != "GET"
                elif may_pass(error):
                    is_uncertain, error.is_uncertain = True, request.method != "GET"
                if not may_pass(error):
                    raise
                internal_errors += error.code == "internal_error"
                wait = max(error.retry_after or 0, backoff_seconds(failures))
                is_too_long = wait > LONGEST_WAIT_SECONDS or time.time() + wait > give_up_at
                if is_too_long or internal_errors >= MOST_INTERNAL_ERRORS:
                    raise
            failures += 1
            await asyncio.sleep(wait)

    @asynccontextmanager
    async def open(self, request: Request, seconds: float) -> AsyncIterator[httpx.Response]:
        """A successful response, whose body is unread. It may fall silent for `seconds`."""
        headers = {}
        if request.token is not None:
            headers["Authorization"] = f"Bearer {tidy_credential(request.token, 'token')}"
        if request.key:
            headers["Idempotency-Key"] = request.key
        url = f"{self._url}/{request.path}"
        try:
            async with self._connections().stream(
                request.method, url, headers=headers, json=request.body, timeout=seconds
            ) as response:
                if not response.is_success:
                    await response.aread()
                    raise error_of(response)
                yield response
        except (httpx.RequestError, json.JSONDecodeError, UnicodeDecodeError) as error:
            raise UnreachableError(f"No usable reply came from {self._url}. {error!r}") from error

    async def close(self) -> None:
        client, self._client = self._client, None
        if client and self._loop is asyncio.get_running_loop():
            await client.aclose()

    async def _attempt(self, request: Request, seconds: float) -> Any:
        async with self.open(request, seconds) as response:
            content = await response.aread()
            if response.status_code == 204:
                return None
            if request.reply == "bytes":
                return content
            return response.text if request.reply == "text" else response.json()

    def _connections(self) -> httpx.AsyncClient:
        # Connections belong to one event loop. Each `asyncio.run` has its own, and so has a fork.
        loop = asyncio.get_running_loop()
        if self._client is None or self._loop is not loop:
            limits = httpx.Limits(max_connections=None)  # each open table holds one
            self._client = httpx.AsyncClient(limits=limits, transport=self._transport)
            self._loop = loop
        return self._client


def may_pass(error: LudoError) -> bool:
    """Whether a later attempt may succeed."""
    if isinstance(error, RateLimitError):
        return error.reason != "cooling_down"
    return isinstance(error, UnreachableError | ServiceError)


def backoff_seconds(failures: int) -> float:
    return min(0.4 * 2.0 ** min(failures, 5), 8) * _jitter.uniform(0.5, 1)


def tidy_credential(text: object, name: str) -> str:
    """One that was read from a file ends in a line break."""
    if isinstance(text, str) and re.fullmatch("[!-~]+", text.strip()):
        return text.strip()
    raise ValueError(f"`{name}` is missing or empty, or has characters that no credential has.")


def without_none(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def with_query(path: str, **query: Any) -> str:
    def text_of(value: Any) -> str:
        if isinstance(value, list | tuple | set):
            return ",".join(value)
        return str(value).lower() if isinstance(value, bool) else str(value)

    pairs = {name: text_of(value) for name, value in without_none(query).items()}
    return f"{path}?{urlencode(pairs)}" if pairs else path


def segment(name: object) -> str:
    """An id as a part of a path, which it must not be able to leave."""
    if not isinstance(name, str | int):
        raise TypeError(f"{name!r} is not an id.")
    if name in ("", ".", ".."):
        raise NotFoundError(f'Nothing has the id "{name}".', code="not_found")
    return quote(str(name), safe="")
