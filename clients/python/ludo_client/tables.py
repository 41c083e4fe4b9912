"""The games that this client is in: what is stored of each, and one table for each that is open."""

import asyncio
import copy
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any
from weakref import WeakSet

from ludo_client.api import Account
from ludo_client.errors import GONE, LudoError, TableClosedError, ignoring
from ludo_client.follower import Position, is_over
from ludo_client.http import Http, without_none
from ludo_client.operations import AsyncApi
from ludo_client.outbox import KEY_LIFETIME_SECONDS, Outbox, Outgoing
from ludo_client.seats import Held, is_playing
from ludo_client.storage import Store
from ludo_client.table import AsyncTable
from ludo_client.types import Game

LISTENERS_SECONDS = 10


class Tables:
    def __init__(
        self, http: Http, store: Store, outbox: Outbox, account: Account, streams: bool
    ) -> None:
        self.http = http
        self.api = AsyncApi(http, account)
        self.account = account
        self.streams = streams
        self._store = store
        self._outbox = outbox
        self._open: dict[str, tuple[AsyncTable, Held]] = {}
        self.last_positions: dict[str, Position] = {}
        """Of those that have closed and are still calling their listeners."""
        self._closings = 0
        self._all = WeakSet[AsyncTable]()  # one that is over can still be telling its listeners

    async def send(
        self,
        path: str,
        body: Mapping[str, Any],
        token: str | None,
        game_id: str | None = None,
        *,
        notes: dict[str, Any] | None = None,
        is_repeatable: bool = False,
        lifetime: float = KEY_LIFETIME_SECONDS,
    ) -> Any:
        """With a note `held`, the reply gives seats, and is kept with those fields of `Held`."""
        notes = copy.deepcopy(notes or {})
        owner = self.account.player_id
        request = Outgoing(
            path, without_none(body), token, owner, game_id, notes, lifetime=lifetime
        )
        return await self._outbox.send(request, is_repeatable)

    def guard(self) -> Callable[[], None]:
        """Gives a function that raises if the client has been closed since now."""
        closings = self._closings

        def require_open() -> None:
            if closings != self._closings:
                raise TableClosedError("The client has been closed.")

        return require_open

    def keep(self, reply: Mapping[str, Any], owner: str | None, given: Mapping[str, Any]) -> None:
        game = reply["game"]
        held = self._held_in(game) if self.is_own(owner) else Held(game["id"], owner)
        held.host = held.host or given.get("host")
        held.seats = given.get("seats", {}) | held.seats
        held.add_seats(reply)
        self.save(held)

    async def enter(
        self, path: str, body: Mapping[str, Any], token: str | None, **options: Any
    ) -> AsyncTable:
        """Sends a request that gives seats."""
        require_open = self.guard()
        reply = await self.send(path, body, token, **{"notes": {"held": {}}, **options})
        require_open()
        table = self._table_of(reply["game"])
        with suppress(LudoError):  # its stream will catch up
            await table.refresh(reply)
        return table

    async def open(
        self, game_id: str, token: str | None = None, after: int | None = None
    ) -> AsyncTable:
        require_open = self.guard()
        await self._outbox.resend(lambda each: self.is_own(each.owner) and each.game_id == game_id)
        game = await self.view(game_id, token)
        require_open()
        held = self._held_in(game)
        given = dict.fromkeys(game.get("my_colors", []), token)
        seats = held.seats | given if token else given | held.seats
        if seats != held.seats:
            held.seats, held.seated_at = seats, game["version"]
            self.save(held)
        table = self._table_of(game, None if after is None else Position(after))
        try:
            await table._catch_up_with(game)
        except BaseException:
            table.close()
            raise
        require_open()
        return table

    async def resume(self, require_open: Callable[[], None]) -> list[AsyncTable]:
        """Forgets the stored games that are gone, or in which nothing is held any more."""
        tables = []
        stored = [Held(**fields) for fields in self._store.read_all("table.")]
        in_play = [Held(game["id"], None) for game in await self._games_in_play()]
        for held in {
            each.id: each for each in in_play + stored if self.is_own(each.owner)
        }.values():
            require_open()
            with ignoring(*GONE):
                table = await self.open(held.id)
                if table.colors or held.host or table.is_over:
                    tables.append(table)
                    continue
                table.close()
            self.forget(held.id)
        return sorted(tables, key=lambda table: table.game["created_at"], reverse=True)

    async def _games_in_play(self) -> list[Game]:
        """The player may have been seated by a backend, on another device, or in a lost reply."""
        if not self.account.player_id:
            return []
        games = (await self.api.list_games(status="active").first_page())["items"]
        return [game for game in games if is_playing(game)]

    def save(self, held: Held) -> None:
        self._store.write(f"table.{held.id}", asdict(held))

    def save_position(self, game_id: str, position: Position) -> None:
        """A watcher has nothing to resume."""
        if self._store.read(f"table.{game_id}"):
            self._store.write(f"position.{game_id}", asdict(position))

    def forget(self, game_id: str) -> None:
        self._store.remove(f"table.{game_id}")
        self._store.remove(f"position.{game_id}")

    def release(self, table: AsyncTable) -> None:
        if table.id in self._open and self._open[table.id][0] is table:
            del self._open[table.id]

    async def close(self) -> None:
        self._closings += 1
        tables = list(self._all)
        for table in tables:
            table.close()
        with suppress(TimeoutError):  # a listener may be waiting for the caller
            async with asyncio.timeout(LISTENERS_SECONDS):
                for table in tables:
                    await table._errands.finish()

    def is_own(self, owner: str | None) -> bool:
        return owner in (None, self.account.player_id)

    def _stored(self, game_id: str) -> Held:
        if game_id in self._open:
            return self._open[game_id][1]
        fields = self._store.read(f"table.{game_id}")
        if fields and self.is_own(fields["owner"]):
            return Held(**fields)
        return Held(game_id, self.account.player_id)

    def _held_in(self, game: Game) -> Held:
        held = self._stored(game["id"])
        if not is_over(game):
            held.commitment = held.commitment or game["dice"]["commitment"]
        return held

    async def view(self, game_id: str, token: str | None = None) -> Game:
        if token or self.account.token:
            return await self.api.get_game(game_id, token=token or self.account.token)
        held = self._stored(game_id)
        with ignoring("unauthorized"):  # a token stops working when its seat is lost
            stored = held.host or next(iter(held.seats.values()), None)
            return await self.api.get_game(game_id, token=stored)
        return await self.api.get_game(game_id)

    def _table_of(self, game: Game, start: Position | None = None) -> AsyncTable:
        if game["id"] not in self._open:
            held = self._held_in(game)
            start = start or self.last_positions.get(held.id)
            position = start or Position(**self._store.read(f"position.{held.id}") or {})
            table = AsyncTable(self, held, game, position)
            self._open[held.id] = table, held
            self._all.add(table)
        return self._open[game["id"]][0]
