import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Unpack

from ludo_client.dice import verify_dice
from ludo_client.errors import ConflictError, LudoError, TableClosedError, ignoring
from ludo_client.follower import Change, Emote, Follower, Position, is_over
from ludo_client.listeners import Errands, Listeners
from ludo_client.live import Live
from ludo_client.seats import Held, private_view
from ludo_client.types import (
    ActionResult,
    Event,
    Game,
    Move,
    RollRequest,
    SeatActionRequest,
    SeatColor,
    StartRequest,
    Turn,
)

if TYPE_CHECKING:
    from ludo_client.tables import Tables

log = logging.getLogger("ludo_client")


class AsyncTable:
    """One game, kept up to date until it is over or closed, and the actions of your seats in it."""

    def __init__(self, tables: "Tables", held: Held, game: Game, position: Position) -> None:
        self.id = game["id"]
        self.game = private_view(game, game, held, [])
        """As it is now."""
        self._tables = tables
        self._held = held
        self._change_listeners = Listeners[Change]()
        self._emote_listeners = Listeners[Emote]()
        self._error_listeners = Listeners[LudoError]()
        self._errands = Errands(self._fail)
        self._changed = asyncio.Event()
        self._unseen: list[Event] = []
        self._rewound_to: int | None = None
        self._has_news = True
        self._rolls: dict[int, int] = {}
        self._ending: Exception | None = None
        self._failure: Exception | None = None
        self._lingers = False
        self._follower = Follower(tables.http, game, position, self._apply, self._lose)
        self._live = asyncio.create_task(self._follow())

    @property
    def colors(self) -> list[SeatColor]:
        """The seats that you play."""
        return self.game["my_colors"]

    @property
    def my_turn(self) -> Turn | None:
        """The turn, if it is yours to play."""
        game = self.game
        turn = game.get("turn")
        people = [seat["color"] for seat in game["seats"] if seat["kind"] == "human"]
        return turn if turn and turn["color"] in {*people} & {*game["my_colors"]} else None

    @property
    def is_over(self) -> bool:
        return is_over(self.game)

    def on_change(self, listener: Callable[[Change], object]) -> Callable[[], None]:
        """The first call comes at once, with the events that no listener has had yet.

        Returns a function that removes the listener.
        """
        self._has_news = True
        self._errands.add(self._tell)
        return self._change_listeners.add(listener)

    def on_emote(self, listener: Callable[[Emote], object]) -> Callable[[], None]:
        return self._emote_listeners.add(listener)

    def on_error(self, listener: Callable[[LudoError], object]) -> Callable[[], None]:
        """The game was deleted, has expired or is damaged."""
        return self._error_listeners.add(listener)

    async def until(self, condition: Callable[[Game], object]) -> Game:
        """Waits until the condition holds and the listeners have been told.

        Raises if the table closes first.
        """
        while not (holds := condition(game := self.game)) and not self._ending:
            self._changed.clear()
            await self._changed.wait()
        ending = None if holds else self._ending
        await self._errands.finish()
        if error := self._failure or ending:
            raise error
        return game

    async def play(
        self, choose: Callable[[Turn, Game], Move | int | Awaitable[Move | int]]
    ) -> Game:
        """Plays your seats to the end, and gives the finished game."""
        while game := await self._roll_until_choice():
            move = choose(game["turn"], game)
            await self._move_as_seen(await move if inspect.isawaitable(move) else move, game)
        return self.game

    async def roll(self, **fields: Unpack[RollRequest]) -> Game:
        """A `version_conflict` means that the game had moved on."""
        return await self._as_seat("roll", {"expected_version": self.game["version"], **fields})

    async def move(self, move: Move | int, /, **fields: Unpack[SeatActionRequest]) -> Game:
        """Takes one of the turn's `legal_moves`, or its piece."""
        piece = move["piece"] if isinstance(move, dict) else move
        seen = {"piece": piece, "expected_version": self.game["version"]}
        return await self._as_seat("move", {**seen, **fields})

    async def resign(self, **fields: Unpack[SeatActionRequest]) -> Game:
        return await self._as_seat("resign", fields)

    async def take_seat_back(self, **fields: Unpack[SeatActionRequest]) -> Game:
        """From the bot that replaced you."""
        return await self._as_seat("resume", fields)

    async def accept(self, **fields: Unpack[SeatActionRequest]) -> Game:
        """Takes up an invitation to this game."""
        return await self._as_seat("join", fields)

    async def leave(self, **fields: Unpack[SeatActionRequest]) -> Game:
        """Before the start, so it never forfeits."""
        game = await self._as_seat("leave", fields)
        if not self.colors and not self._held.host:
            self.forget()
        return game

    async def start(self, **fields: Unpack[StartRequest]) -> Game:
        token = self._held.host or self._token_for(self._acting_color)
        return await self._act("start", fields, token)

    async def abort(self) -> Game:
        return await self._act("abort", {}, self._held.host or self._tables.account.token)

    async def emote(self, emote: str) -> None:
        """It is not retried, since it would be pointless when late."""
        color = self._acting_color
        fields: Any = {"emote": emote, "color": color, "token": self._token_for(color)}
        await self._tables.api.send_emote(self.id, **fields, retry_seconds=0)

    async def rematch(self) -> "AsyncTable":
        """Offers a rematch or accepts one, for all your seats. Gives the new game's table."""
        path, held = f"{self._follower.path}/rematch", self._held
        kept = {"host": held.host, "seats": held.seats}
        colors: list[SeatColor | None] = [*self.colors] or [None]
        for color in colors:
            token = self._token_for(color)
            reply = await self._tables.send(path, {"color": color}, token, self.id, held=kept)
        return await self._tables.sit_at(reply)

    async def rematch_offered(self) -> None:
        """Waits, after the game, until someone has asked for a rematch."""
        await self.until(is_over)
        self._live.cancel()
        self._ending, self._lingers = None, True
        self._live = asyncio.create_task(self._follow())
        try:
            await self.until(lambda game: "rematch_id" in game)
        finally:
            self.close()

    async def verify_dice(self) -> int:
        """Checks the finished game's dice against what this table saw, and counts the rolls."""
        record = await self._tables.api.get_record(self.id)
        return verify_dice(record, self._held.commitment, self._rolls)

    async def refresh(self, reply: ActionResult | None = None) -> Game:
        """Brings in a reply that you got some other way, or else reads the game."""
        # A seat may have been added, and an echo of the stream would not show it.
        if reply:
            self.game = private_view(self.game, reply["game"], self._held, [])
        await (self._follower.take(reply) if reply else self._follower.catch_up())
        return self.game

    def close(self) -> None:
        """Stops following the game. Unless it is over, `resume` brings it back."""
        self._end(TableClosedError("The table is closed."))
        if self.is_over and not self._change_listeners:
            self._tables.forget(self.id)

    def forget(self) -> None:
        """Closes the table and drops its tokens. It does not resign."""
        self.close()
        self._tables.forget(self.id)

    async def _roll_until_choice(self) -> Game | None:
        """The game once you have a move to choose, or None if it is over."""
        while True:
            game = await self.until(lambda _: self.my_turn or self.is_over)
            if is_over(game):
                self.close()
                return None
            if game["turn"]["phase"] == "move":
                return game
            with ignoring("version_conflict"):
                await self.roll(color=game["turn"]["color"], expected_version=game["version"])

    async def _move_as_seen(self, move: Move | int, game: Game) -> None:
        with ignoring("version_conflict"):
            await self.move(move, color=game["turn"]["color"], expected_version=game["version"])

    @property
    def _acting_color(self) -> SeatColor | None:
        turn = self.game.get("turn")
        return (
            turn["color"]
            if turn and turn["color"] in self.colors
            else next(iter(self.colors), None)
        )

    def _token_for(self, color: SeatColor | None) -> str | None:
        account = self._tables.account
        return (color and not account.is_app and self._held.seats.get(color)) or account.token

    async def _as_seat(self, action: str, fields: Mapping[str, Any]) -> Game:
        is_named = fields.get("external_id") or fields.get("player_id")
        color = fields.get("color") or (None if is_named else self._acting_color)
        return await self._act(action, {**fields, "color": color}, self._token_for(color))

    async def _act(self, action: str, body: Mapping[str, Any], token: str | None) -> Game:
        try:
            reply = await self._tables.send(f"{self._follower.path}/{action}", body, token, self.id)
        except ConflictError:
            with suppress(LudoError):
                await self._follower.catch_up()
            raise
        # The action has been made, so a failure to read what else has happened is not its failure.
        with suppress(LudoError):
            await self._follower.take(reply)
        return self.game

    async def _follow(self) -> None:
        def on_emote(emote: Emote) -> None:
            self._errands.add(lambda: self._emote_listeners.notify(emote))

        try:
            await Live(self._tables.http, self._follower, self._tables.streams, on_emote).run()
        except LudoError as error:
            self._lose(error)
        except Exception as error:
            self._fail(error)

    def _apply(self, change: Change) -> None:
        if self._held.drop_lost_seats(change.events):
            self._tables.save(self._held)
        self.game = private_view(change.game, self.game, self._held, change.events)
        if (kept := change.rewound_to) is not None:
            self._rolls = {seq: die for seq, die in self._rolls.items() if seq <= kept}
            self._unseen = [event for event in self._unseen if event["seq"] <= kept]
            self._rewound_to = kept if self._rewound_to is None else min(kept, self._rewound_to)
        self._rolls |= {event["seq"]: event["die"] for event in change.events if "die" in event}
        self._unseen += change.events
        self._has_news = True
        self._errands.add(self._tell)
        self._changed.set()
        if self.is_over and not self._lingers:
            self._end(TableClosedError("The game is over."))

    async def _tell(self) -> None:
        """The position is stored only once the listeners have had the events before it."""
        if not (self._has_news and self._change_listeners) or self._failure:
            return
        change, position = (
            Change(self.game, self._unseen, self._rewound_to),
            self._follower.position,
        )
        self._unseen, self._rewound_to, self._has_news = [], None, False
        await self._change_listeners.notify(change)
        if is_over(change.game):
            self._tables.forget(self.id)
        else:
            self._tables.save_position(self.id, position)

    def _lose(self, error: LudoError) -> None:
        if not self._ending:
            self._end(error)
            self._tables.forget(self.id)
            self._errands.add(lambda: self._error_listeners.notify(error))

    def _fail(self, error: Exception) -> None:
        """What a listener raises ends the table, and its events come again after `resume`."""
        log.error("The table of game %s has been closed.", self.id, exc_info=error)
        self._failure = error
        self._end(error)

    def _end(self, why: Exception) -> None:
        self._ending = self._ending or why
        self._live.cancel()
        self._tables.release(self)
        self._changed.set()
