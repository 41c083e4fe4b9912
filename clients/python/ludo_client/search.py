"""A search for opponents, kept alive until it is matched or cancelled."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from ludo_client.errors import LudoError, SearchCancelledError
from ludo_client.http import Request, without_none
from ludo_client.listeners import call
from ludo_client.table import AsyncTable
from ludo_client.tables import Tables
from ludo_client.types import Game, MatchmakingRequest

PATH = "v1/matchmaking"
RENEW_SECONDS = 3
WAIT_SECONDS = 30  # so that the search of a process that has been killed lapses
LOOK_SECONDS = 0.05
LEAVING_SECONDS = 10


class Signal(Protocol):
    """A `threading.Event` or an `asyncio.Event`."""

    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class Waiting:
    game: Game
    party_code: str | None


def _is_matched(table: AsyncTable) -> bool:
    return "started_at" in table.game and bool(table.colors)


class Search:
    def __init__(
        self,
        tables: Tables,
        wanted: MatchmakingRequest,
        signal: Signal | None,
        on_waiting: Callable[[Waiting], object] | None,
    ) -> None:
        body = without_none(wanted)
        # A backend can have several of its players at one table.
        self._who: Any = {name: body[name] for name in ("external_id", "player_id") if name in body}
        has_player = bool(tables.account.player_id or self._who)
        # Only a repeated search can move to a better table. Any other is renewed by joining again.
        self._repeats = has_player and body.get("may_move", True) and body.get("party_size", 1) == 1
        self._body = ({} if "queue" in body else {"wait_seconds": WAIT_SECONDS}) | body
        if self._repeats:
            self._body["may_move"] = True
        self._tables = tables
        self._signal = signal
        self._on_waiting = on_waiting
        self._party_code: str | None = None
        self._is_abandoned = False

    async def run(self) -> AsyncTable:
        # A cancellation cuts no request short, since only its reply says which seat to give up.
        task = asyncio.create_task(self._find())
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            self._is_abandoned = True
            with suppress(LudoError, SearchCancelledError, TimeoutError):
                (await asyncio.wait_for(task, LEAVING_SECONDS)).close()
            raise

    @property
    def _is_cancelled(self) -> bool:
        return self._is_abandoned or bool(self._signal and self._signal.is_set())

    async def _find(self) -> AsyncTable:
        if self._is_cancelled:
            raise SearchCancelledError
        table = await self._earlier_table() or await self._ask()
        try:
            while not _is_matched(table):
                if self._is_cancelled:
                    await self._cancel(table)
                    break
                if self._on_waiting:
                    await call(self._on_waiting, Waiting(table.game, self._party_code))
                if await self._is_renewal_due(table):
                    table = await self._renew(table)
        except BaseException:
            table.close()
            raise
        return self._tables.end_search(table)

    async def _earlier_table(self) -> AsyncTable | None:
        """Where a process that has since ended was waiting."""
        held = next((each for each in self._tables.held() if each.search == self._body), None)
        table = await self._tables.reopen(held) if held else None
        if table and table.is_over:
            table.forget()
            return None
        return table

    async def _ask(self) -> AsyncTable:
        tables, held = self._tables, {"search": self._body}
        token = tables.account.token
        if self._repeats:
            # The service knows a player's repeat without a key, and then has no receipt to keep.
            reply = await tables.http.send(Request("POST", PATH, self._body, token))
            tables.keep(reply, held)
        else:
            reply = await tables.send(PATH, self._body, token, held=held, lifetime=2 * WAIT_SECONDS)
        self._party_code = reply.get("party_code")
        return await tables.sit_at(reply)

    async def _is_renewal_due(self, table: AsyncTable) -> bool:
        """Waits until it is, or until the search is matched or cancelled."""
        seconds = min(RENEW_SECONDS, self._body.get("wait_seconds", WAIT_SECONDS) / 3)
        due_at = time.monotonic() + seconds
        while not (_is_matched(table) or self._is_cancelled):
            if time.monotonic() >= due_at:
                return True
            await asyncio.sleep(LOOK_SECONDS)  # a thread's signal cannot be awaited
        return False

    async def _renew(self, table: AsyncTable) -> AsyncTable:
        if self._repeats:
            better = await self._ask()
            if better.id != table.id:
                table.forget()
            return better
        try:
            await table.accept(**self._who)
        except LudoError:
            if not _is_matched(table):
                raise
        return table

    async def _cancel(self, table: AsyncTable) -> None:
        """Returns only if it has just been matched, since someone then waits for this player."""
        try:
            await table.leave(**self._who)
        except LudoError as error:
            if error.code == "game_not_waiting" and _is_matched(table):
                return
            if error.is_uncertain:
                raise
            table.forget()
        raise SearchCancelledError
