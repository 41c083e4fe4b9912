"""What the generated methods of `AsyncApi` are made of."""

import json
import re
import uuid
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, Generic, TypedDict, TypeVar

from ludo_client.http import Http, Request, segment, with_query, without_none
from ludo_client.sse import read_stream
from ludo_client.types import ActionResult

Page = TypeVar("Page")
Item = TypeVar("Item")
Fields = Mapping[str, Any]


class CallOptions(TypedDict, total=False):
    token: str | None
    """By default, the player's token or the app key. With None, no credential is sent."""
    idempotency_key: str
    """By default, a new one, which the library's own retries reuse."""
    retry_seconds: float
    timeout_seconds: float


@dataclass
class Account:
    """Who is calling: an app by its key, a player who has signed in, or nobody."""

    token: str | None = None
    player_id: str | None = None
    is_app: bool = False


class AsyncPages(Generic[Page, Item]):
    """A list. `async for` gives the items of every page."""

    def __init__(self, send: Callable[[Fields], Awaitable[Any]]) -> None:
        self._send = send

    async def first_page(self) -> Page:
        page: Page = await self._send({})
        return page

    async def __aiter__(self) -> AsyncGenerator[Item, None]:
        page = await self._send({})
        while True:
            items = page["items"] if "items" in page else page["events"]
            for item in items:
                yield item
            if not page.get("has_more", page.get("next_cursor")):
                return
            if "items" in page:
                page = await self._send(
                    {"cursor": page["next_cursor"], "around": None, "wait": None}
                )
            else:
                page = await self._send({"after": items[-1]["seq"], "wait": None})


class AsyncCaller:
    def __init__(self, http: Http, account: Account) -> None:
        self._http = http
        self._account = account

    async def _call(self, method: str, path: str, ids: list[Any], given: Fields, reply: str) -> Any:
        request = self._describe(method, path, ids, given)
        request.reply = reply
        patience = given.get("retry_seconds"), given.get("timeout_seconds")
        return await self._http.send(request, *patience)

    def _list(self, method: str, path: str, ids: list[Any], given: Fields) -> AsyncPages[Any, Any]:
        return AsyncPages(lambda more: self._call(method, path, ids, {**given, **more}, "json"))

    async def _stream(
        self, method: str, path: str, ids: list[Any], given: Fields
    ) -> AsyncGenerator[ActionResult, None]:
        request = self._describe(method, path, ids, given)
        async with aclosing(read_stream(self._http, request)) as messages:
            async for message in messages:
                if "data" in message and "event" not in message:
                    yield json.loads(message["data"])

    def _describe(self, method: str, path: str, ids: list[Any], given: Fields) -> Request:
        token = given.get("token", self._account.token)
        fields = without_none({**given, **dict.fromkeys(CallOptions.__annotations__)})
        segments = map(segment, ids)
        path = re.sub(r"{\w+}", lambda _: next(segments), path)
        if method in ("GET", "DELETE"):
            wait = float(fields.get("wait", 0))
            return Request(method, with_query(path, **fields), token=token, wait_seconds=wait)
        key = None if method == "PUT" else given.get("idempotency_key") or str(uuid.uuid4())
        return Request(method, path, fields, token, key)
