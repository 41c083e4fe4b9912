"""The client and its tables for code that blocks. Each method does what its async twin does."""

import asyncio
from collections.abc import Callable, Iterator
from types import EllipsisType
from typing import Self, Unpack

from ludo_client.blocking import in_thread, iterate, on_loop, run
from ludo_client.client import AsyncLudo, Options
from ludo_client.errors import LudoError
from ludo_client.feed import FeedOptions
from ludo_client.follower import Change, Emote
from ludo_client.operations import Api
from ludo_client.search import Signal, Waiting
from ludo_client.table import AsyncTable, MoveFields, SeatChoice
from ludo_client.types import (
    ActionResult,
    CreateGameRequest,
    FeedItem,
    Game,
    JoinByIdRequest,
    MatchmakingRequest,
    Move,
    Player,
    RollRequest,
    SeatActionRequest,
    SeatColor,
    StartRequest,
    Turn,
)


class Table:
    """One game, kept up to date in the background. Its listeners are called on another thread."""

    def __init__(self, table: AsyncTable) -> None:
        self.id = table.id
        self._table = table

    @property
    def game(self) -> Game:
        return self._table.game

    @property
    def colors(self) -> list[SeatColor]:
        return self._table.colors

    @property
    def my_turn(self) -> Turn | None:
        return self._table.my_turn

    @property
    def is_over(self) -> bool:
        return self._table.is_over

    def on_change(self, listener: Callable[[Change], object]) -> Callable[[], None]:
        return on_loop(lambda: self._table.on_change(in_thread(listener)))

    def on_emote(self, listener: Callable[[Emote], object]) -> Callable[[], None]:
        return self._table.on_emote(in_thread(listener))

    def on_error(self, listener: Callable[[LudoError], object]) -> Callable[[], None]:
        return self._table.on_error(in_thread(listener))

    def until(self, condition: Callable[[Game], object], timeout: float | None = None) -> Game:
        return run(asyncio.wait_for(self._table.until(condition), timeout))

    def play(self, choose: Callable[[Turn, Game], Move | int]) -> Game:
        """`choose` is called on the caller's thread."""
        while game := run(self._table._roll_until_choice()):
            run(self._table._move_as_seen(choose(game["turn"], game), game))
        return self.game

    def roll(self, **fields: Unpack[RollRequest]) -> Game:
        return run(self._table.roll(**fields))

    def move(self, move: Move | int, /, **fields: Unpack[MoveFields]) -> Game:
        return run(self._table.move(move, **fields))

    def resign(self, **fields: Unpack[SeatActionRequest]) -> Game:
        return run(self._table.resign(**fields))

    def take_seat_back(self, **fields: Unpack[SeatActionRequest]) -> Game:
        return run(self._table.take_seat_back(**fields))

    def accept(self, **fields: Unpack[SeatActionRequest]) -> Game:
        return run(self._table.accept(**fields))

    def leave(self, **fields: Unpack[SeatActionRequest]) -> Game:
        return run(self._table.leave(**fields))

    def start(self, **fields: Unpack[StartRequest]) -> Game:
        return run(self._table.start(**fields))

    def abort(self) -> Game:
        return run(self._table.abort())

    def emote(self, emote: str, /, **seat: Unpack[SeatChoice]) -> None:
        run(self._table.emote(emote, **seat))

    def rematch(self, **seat: Unpack[SeatChoice]) -> "Table":
        return Table(run(self._table.rematch(**seat)))

    def rematch_offered(self, timeout: float | None = None) -> None:
        run(asyncio.wait_for(self._table.rematch_offered(), timeout))

    def verify_dice(self) -> int:
        return run(self._table.verify_dice())

    def refresh(self, reply: ActionResult | None = None) -> Game:
        return run(self._table.refresh(reply))

    def close(self) -> None:
        on_loop(self._table.close)

    def forget(self) -> None:
        on_loop(self._table.forget)


class Ludo:
    """A client of one Ludo service: a player's, or with `key` an app's. Threads can share it."""

    def __init__(self, url: str, **options: Unpack[Options]) -> None:
        self._ludo = AsyncLudo(url, **options)
        self.api = Api(self._ludo.api)
        """Every operation of the API, by its `operationId` in snake case."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def guest(self, app_id: str | EllipsisType = ..., *, name: str | None = None) -> Player:
        return run(self._ludo.guest(app_id, name=name))

    def sign_in(self, token: str) -> Player:
        return run(self._ludo.sign_in(token))

    def search(
        self,
        *,
        signal: Signal | None = None,
        on_waiting: Callable[[Waiting], object] | None = None,
        **wanted: Unpack[MatchmakingRequest],
    ) -> Table:
        listener = in_thread(on_waiting) if on_waiting else None
        return Table(run(self._ludo.search(signal=signal, on_waiting=listener, **wanted)))

    def create(self, **settings: Unpack[CreateGameRequest]) -> Table:
        return Table(run(self._ludo.create(**settings)))

    def join(self, code: str, **fields: Unpack[JoinByIdRequest]) -> Table:
        return Table(run(self._ludo.join(code, **fields)))

    def open(self, game_id: str, *, token: str | None = None, after: int | None = None) -> Table:
        return Table(run(self._ludo.open(game_id, token=token, after=after)))

    def resume(self) -> list[Table]:
        return [Table(table) for table in run(self._ludo.resume())]

    def feed(self, **options: Unpack[FeedOptions]) -> Iterator[FeedItem]:
        return iterate(self._ludo.feed(**options))

    def close(self) -> None:
        run(self._ludo.close())
