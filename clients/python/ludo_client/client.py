from collections.abc import AsyncGenerator, Callable
from types import EllipsisType
from typing import Any, Self, TypedDict, Unpack

import httpx

from ludo_client.api import Account
from ludo_client.errors import ignoring
from ludo_client.feed import FeedOptions, read_feed
from ludo_client.http import Http, tidy_credential, without_none
from ludo_client.outbox import Outbox, Outgoing
from ludo_client.search import Searches, Signal, Waiting
from ludo_client.storage import Storage, Store
from ludo_client.table import AsyncTable
from ludo_client.tables import Tables
from ludo_client.types import (
    CreateGameRequest,
    FeedItem,
    JoinByIdRequest,
    MatchmakingRequest,
    Player,
)


class Options(TypedDict, total=False):
    key: str
    storage: Storage
    stream: bool
    retry_seconds: float
    timeout_seconds: float
    transport: httpx.AsyncBaseTransport


class AsyncLudo:
    """A client of one Ludo service: a player's, or with `key` an app's backend."""

    def __init__(
        self,
        url: str,
        *,
        key: str | EllipsisType = ...,  # not None, which is what an unset variable gives
        storage: Storage | None = None,
        stream: bool = True,
        retry_seconds: float = 60,
        timeout_seconds: float = 10,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._account = (
            Account() if key is ... else Account(tidy_credential(key, "key"), is_app=True)
        )
        self._http = Http(url, retry_seconds, timeout_seconds, transport)
        self._store = Store({} if storage is None else storage)
        self._outbox = Outbox(self._http, self._store, self._keep)
        self._tables = Tables(self._http, self._store, self._outbox, self._account, stream)
        self._searches = Searches(self._tables, self._store)
        self.api = self._tables.api
        """Every operation of the API, by its `operationId` in snake case."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def guest(self, app_id: str | EllipsisType = ..., *, name: str | None = None) -> Player:
        """Signs in as this storage's guest of the app, who is created the first time."""
        self._refuse_key()
        if not app_id:
            raise ValueError("`app_id` is empty. For a guest of no app, leave it out.")
        app = None if app_id is ... else app_id
        item = f"guest.{app or 'none'}"
        if token := self._store.read(item):
            with ignoring("unauthorized"):
                return await self.sign_in(token)
        body = without_none({"app_id": app, "name": name})
        notes = {"guest": item, "replaces": token}
        await self._outbox.send(Outgoing("v1/players", body, None, notes=notes))
        return await self.sign_in(self._store.read(item))

    async def sign_in(self, token: str) -> Player:
        """With a player token that your backend got."""
        self._refuse_key()
        token = tidy_credential(token, "token")
        player = await self.api.get_me(token=token)
        if self._account.player_id not in (None, player["id"]):
            await self._searches.close()
            await self._tables.close()
        self._account.player_id, self._account.token = player["id"], token
        return player

    async def search(
        self,
        *,
        signal: Signal | None = None,
        on_waiting: Callable[[Waiting], object] | None = None,
        **wanted: Unpack[MatchmakingRequest],
    ) -> AsyncTable:
        """Waits until the game has begun. `signal` cancels it, unless it has just been matched."""
        return await self._searches.run(wanted, signal, on_waiting)

    async def create(self, **settings: Unpack[CreateGameRequest]) -> AsyncTable:
        return await self._tables.enter(
            "v1/games", settings, self._account.token, is_repeatable=True
        )

    async def join(self, code: str, **fields: Unpack[JoinByIdRequest]) -> AsyncTable:
        """Takes a join code or a party code, as it was typed."""
        body = {**fields, "join_code": code}
        return await self._tables.enter("v1/games/join", body, self._account.token)

    async def open(
        self, game_id: str, *, token: str | None = None, after: int | None = None
    ) -> AsyncTable:
        """Opens a game by its id, to play the seats that you have in it or else to watch.

        `token` is a seat token that you were given, and `after` the last event that you have seen.
        """
        return await self._tables.open(game_id, token, after)

    async def resume(self) -> list[AsyncTable]:
        """Finishes the requests that an earlier process left, and opens its games, newest first."""
        tables, require_open = self._tables, self._tables.guard()
        # A search that never arrived would seat someone who is no longer searching.
        await self._outbox.resend(
            lambda each: tables.is_own(each.owner) and "search" not in each.notes
        )
        await self._searches.resume(require_open)
        return await tables.resume(require_open)

    def feed(self, **options: Unpack[FeedOptions]) -> AsyncGenerator[FeedItem, None]:
        """The events of all the app's games, from where this storage left off."""
        return read_feed(self.api, self._store, options)

    async def close(self) -> None:
        """Cancels every search, and closes every table and connection."""
        await self._searches.close()
        await self._tables.close()
        await self._outbox.close()
        await self._http.close()

    def _keep(self, request: Outgoing, reply: Any) -> None:
        # A token that has been stored meanwhile is never replaced, since it is the only copy.
        item = request.notes.get("guest")
        if item and self._store.read(item) == request.notes["replaces"]:
            self._store.write(item, reply["player_token"])
        if "search" in request.notes:
            self._searches.keep(request.owner, request.body, reply)
        if "held" in request.notes:
            self._tables.keep(reply, request.owner, request.notes["held"])

    def _refuse_key(self) -> None:
        if self._account.is_app:
            raise TypeError("A client with a `key` is the app. Make another for a player.")
