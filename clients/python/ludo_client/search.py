"""Searches for opponents, each kept alive until it is matched or cancelled.

A search has no table while it waits, since one client can have several searches at one table.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from ludo_client.errors import (
    ForbiddenError,
    LudoError,
    NotFoundError,
    SearchCancelledError,
    UnauthorizedError,
    ignoring,
)
from ludo_client.follower import Change, Follower, Position, is_over
from ludo_client.http import Request, without_none
from ludo_client.listeners import call
from ludo_client.live import Live
from ludo_client.storage import Store
from ludo_client.table import AsyncTable
from ludo_client.tables import Tables
from ludo_client.types import Game, JoinedGame, MatchmakingRequest, SeatColor

PATH = "v1/matchmaking"
RENEW_SECONDS = 3
WAIT_SECONDS = 30  # so that the search of a process that has been killed lapses
MAY_REENTER = ("search_lapsed", "search_moved", "not_found")
LOOK_SECONDS = 0.05
LEAVING_SECONDS = 10


class Signal(Protocol):
    """A `threading.Event` or an `asyncio.Event`."""

    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class Waiting:
    game: Game
    party_code: str | None


@dataclass(frozen=True)
class Seat:
    """A search's seat, as it is stored."""

    owner: str | None
    body: dict[str, Any]
    id: str
    color: SeatColor
    token: str | None
    """The seat's, unless its player repeats the search."""
    party_code: str | None

    @property
    def name(self) -> str:
        return f"search.{self.id}.{self.color}"


def _repeats(owner: str | None, body: dict[str, Any]) -> bool:
    """Only a repeated search can move to a better table.

    Any other is renewed with its seat's token, which cannot seat again someone who has left.
    """
    return bool(owner and body.get("may_move", True) and body.get("party_size", 1) == 1)


class Searches:
    def __init__(self, tables: Tables, store: Store) -> None:
        self.tables = tables
        self._store = store
        self.running: set[Search] = set()

    async def run(
        self,
        wanted: MatchmakingRequest,
        signal: Signal | None,
        on_waiting: Callable[[Waiting], object] | None,
    ) -> AsyncTable:
        search = Search(self, wanted, signal, on_waiting)
        self.running.add(search)
        try:
            seat = await search.result()
        except asyncio.CancelledError:
            await search.abandon()
            raise
        finally:
            self.running.discard(search)
        # If the client has been closed, a match is left for `resume`.
        if seat is None or search.is_abandoned:
            raise SearchCancelledError("The search was cancelled.")
        return await self._sit_down(seat)

    async def resume(self, require_open: Callable[[], None]) -> None:
        """Opens the games of stored searches that have been matched."""
        for seat in self.stored():
            game = await self.look_or_drop(seat)
            require_open()
            if game and "started_at" in game:
                await self._sit_down(seat)

    async def close(self) -> None:
        await asyncio.gather(*(search.abandon() for search in self.running))

    def keep(self, owner: str | None, body: dict[str, Any], reply: JoinedGame) -> Seat:
        token = None if _repeats(owner, body) else reply["seat_token"]
        seat = Seat(
            owner, body, reply["game"]["id"], reply["color"], token, reply.get("party_code")
        )
        self._store.write(seat.name, asdict(seat))
        return seat

    def stored(self) -> list[Seat]:
        seats = (Seat(**fields) for fields in self._store.read_all("search."))
        return [seat for seat in seats if self.tables.is_own(seat.owner)]

    def drop(self, seat: Seat) -> None:
        self._store.remove(seat.name)

    async def look(self, seat: Seat) -> Game | None:
        """The game, if the seat is still this search's."""
        with ignoring("not_found", *["unauthorized"] * bool(seat.token)):
            game = await self.tables.api.get_game(seat.id, token=self.token_of(seat))
            if seat.color in game.get("my_colors", []):
                return game
        return None

    async def look_or_drop(self, seat: Seat) -> Game | None:
        game = await self.look(seat)
        if game and ("started_at" in game or game["status"] == "waiting"):
            return game
        self.drop(seat)
        return None

    def token_of(self, seat: Seat) -> str | None:
        return seat.token or self.tables.account.token

    async def _sit_down(self, seat: Seat) -> AsyncTable:
        table = await self.tables.open(seat.id, None if seat.owner else seat.token)
        self.drop(seat)
        return table


class Search:
    """It runs in a task of its own, since only a request's reply says which seat to give up."""

    def __init__(
        self,
        searches: Searches,
        wanted: MatchmakingRequest,
        signal: Signal | None,
        on_waiting: Callable[[Waiting], object] | None,
    ) -> None:
        self.is_abandoned = False
        self._seat: Seat | None = None
        self._searches, self._tables = searches, searches.tables
        self._owner = self._tables.account.player_id
        self._body = without_none(wanted)
        if "queue" not in self._body:
            self._body.setdefault("wait_seconds", WAIT_SECONDS)
        if _repeats(self._owner, self._body):
            self._body["may_move"] = True
        self._signal = signal
        self._on_waiting = on_waiting
        self._watch = Watch(self._tables)
        # One that is being cancelled would give up this one's seat.
        self._leaving = [other._task for other in searches.running if other._is_cancelled]
        self._task: asyncio.Task[Seat | None] = asyncio.create_task(self._find())

    async def result(self) -> Seat | None:
        """The seat once its game has begun, or None if it has been given up."""
        await asyncio.wait([self._task])
        return None if self._task.cancelled() else self._task.result()

    async def abandon(self) -> None:
        self.is_abandoned = True
        await asyncio.wait([self._task], timeout=LEAVING_SECONDS)
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)

    @property
    def _is_cancelled(self) -> bool:
        return self.is_abandoned or bool(self._signal and self._signal.is_set())

    async def _find(self) -> Seat | None:
        if self._leaving:
            await asyncio.wait(self._leaving)
        if self._is_cancelled:
            return None
        seat, game = await self._earlier() or await self._ask()
        try:
            while "started_at" not in game and not self._is_cancelled:
                self._seat = seat
                if self._on_waiting:
                    await call(self._on_waiting, Waiting(game, seat.party_code))
                if await self._has_begun_before_renewal(game) and await self._matched(seat):
                    return seat
                if not self._is_cancelled:
                    seat, game = await self._renew(seat)
        except Exception:
            with suppress(LudoError):
                if await self._give_up(seat, retry_seconds=0):
                    return seat
            raise
        finally:
            self._watch.close()
        return seat if "started_at" in game else await self._give_up(seat)

    async def _earlier(self) -> tuple[Seat, Game] | None:
        """Where this search was left, by a process that has since ended."""
        for seat in self._searches.stored():
            is_same = (seat.owner, seat.body) == (self._owner, self._body)
            is_taken = any(other._seat == seat for other in self._searches.running)
            game = await self._searches.look_or_drop(seat) if is_same and not is_taken else None
            if game and not is_over(game):  # one that is over is left for `resume`
                return seat, game
        return None

    async def _ask(self) -> tuple[Seat, Game]:
        tables, body = self._tables, self._body
        token = tables.account.token
        if _repeats(self._owner, body):
            # The service knows a player's repeat without a key, and then has no receipt to keep.
            reply = await tables.http.send(Request("POST", PATH, body, token))
        else:
            reply = await tables.send(
                PATH,
                body,
                token,
                notes={"search": True},
                is_repeatable=True,
                lifetime=2 * WAIT_SECONDS,
            )
        return self._searches.keep(self._owner, body, reply), reply["game"]

    async def _has_begun_before_renewal(self, game: Game) -> bool:
        seconds = min(RENEW_SECONDS, self._body.get("wait_seconds", WAIT_SECONDS) / 3)
        due_at = time.monotonic() + seconds
        while not self._is_cancelled and time.monotonic() < due_at:
            if self._watch.has_begun(game):
                return True
            await asyncio.sleep(LOOK_SECONDS)  # a thread's signal cannot be awaited
        return False

    async def _renew(self, seat: Seat) -> tuple[Seat, Game]:
        if seat.token:
            return seat, await self._rejoin(seat)
        # A game can begin and end while the network is down, and a repeat would be a new search.
        before = await self._searches.look(seat)
        if before and "started_at" in before:
            return seat, before
        if not before:
            # If the player has left on purpose, or searched for something else, it is not repeated.
            with ignoring(*MAY_REENTER):
                await self._rejoin(seat)
        better, game = await self._ask()
        if better.name != seat.name:
            missed = None
            with suppress(LudoError):
                if missed := await self._matched(seat):
                    await self._give_up(better)
            if missed:
                return seat, missed
            self._searches.drop(seat)
        return better, game

    async def _rejoin(self, seat: Seat) -> Game:
        try:
            reply = await self._tables.api.join_game_by_id(
                seat.id, token=self._searches.token_of(seat)
            )
        except (UnauthorizedError, ForbiddenError, NotFoundError) as error:
            cause = error.reason or error.code
            code = cause if cause in MAY_REENTER and not seat.token else "search_ended"
            detail = "The search has lost its seat: it lapsed, or its player left or moved."
            raise LudoError(detail, code=code, reason=error.reason) from None
        return reply["game"]

    async def _matched(self, seat: Seat) -> Game | None:
        game = await self._searches.look(seat)
        return game if game and "started_at" in game else None

    async def _give_up(self, seat: Seat, **patience: Any) -> Seat | None:
        """Gives the seat back if it has just been matched, since someone now waits for this player.

        If the outcome is unknown, the seat stays in the storage.
        """
        try:
            token = self._searches.token_of(seat)
            await self._tables.api.leave_game(seat.id, token=token, **patience)
        except LudoError as error:
            if not error.status or error.status >= 429:
                raise
            if error.code == "game_not_waiting" and await self._matched(seat):
                return seat
        self._searches.drop(seat)
        return None


class Watch:
    """Follows the table at which a search waits, to hear at once that its game has begun."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._latest: Game | None = None
        self._task: asyncio.Task[None] | None = None

    def has_begun(self, game: Game) -> bool:
        if self._latest is None or self._latest["id"] != game["id"]:
            self.close()
            self._latest, self._task = game, asyncio.create_task(self._follow(game))
        if has_begun := "started_at" in self._latest:
            self.close()
        return has_begun

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._latest = None

    async def _follow(self, game: Game) -> None:
        def note(change: Change) -> None:
            self._latest = change.game

        http = self._tables.http
        follower = Follower(http, game, Position(game["version"]), note, lambda _: None)
        with suppress(LudoError):  # the next renewal finds that it has gone
            await Live(http, follower, self._tables.streams, lambda _: None).run()
