import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from ludo_client.dice import verify_dice
from ludo_client.errors import ConflictError, LudoError, TableClosedError, ignoring
from ludo_client.follower import Change, Emote, Follower, Position, is_over
from ludo_client.listeners import Errands, Listeners
from ludo_client.live import Live
from ludo_client.seats import Held, private_view, with_private_fields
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


class SeatChoice(TypedDict, total=False):
    color: SeatColor
    external_id: str
    player_id: str


class MoveFields(SeatActionRequest, total=False):
    die: int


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
        self._seated_at = 0  # the `seq` at which a seat last changed hands
        self._uncertain: tuple[object, dict[str, Any]] | None = None  # a choice, and its body
        self._learning: asyncio.Task[None] | None = None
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
        return self._shown(game)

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
        return await self._as_seen("roll", fields)

    async def move(self, move: Move | int, /, **fields: Unpack[MoveFields]) -> Game:
        """Takes one of the turn's `legal_moves`, or a piece, with `die` if it has several."""
        piece, die = (move["piece"], move.get("die")) if isinstance(move, dict) else (move, None)
        return await self._as_seen("move", {"piece": piece, "die": die, **fields})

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
        token = self._host_token or self._token_for(self._color_of({}))
        return await self._act("start", fields, token)

    async def abort(self) -> Game:
        return await self._act("abort", {}, self._host_token or self._tables.account.token)

    async def emote(self, emote: str, /, **seat: Unpack[SeatChoice]) -> None:
        """It is not retried, since it would be pointless when late."""
        color = self._color_of(seat)
        fields: Any = {**seat, "emote": emote, "color": color, "token": self._token_for(color)}
        await self._tables.api.send_emote(self.id, **fields, retry_seconds=0)

    async def rematch(self, **seat: Unpack[SeatChoice]) -> "AsyncTable":
        """Offers a rematch or accepts one, by default for all your seats, and gives its table."""
        path, tables = f"{self._follower.path}/rematch", self._tables
        notes = {"held": {"host": self._held.host, "seats": self._held.seats}}
        own = [] if seat or tables.account.is_app else [SeatChoice(color=c) for c in self.colors]
        for choice in own or [seat]:
            token = self._token_for(self._color_of(choice))
            table = await tables.enter(path, choice, token, game_id=self.id, notes=notes)
        return table

    async def rematch_offered(self) -> None:
        """Waits, after the game, until someone has asked for a rematch."""
        require_open = self._tables.guard()
        await self.until(is_over)
        require_open()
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
        """Reads the game as it is now, or brings in a reply that you already have."""
        await self._catch_up_with(
            reply["game"] if reply else await self._tables.view(self.id), reply
        )
        return self.game

    def close(self) -> None:
        """Stops following the game. Unless it is over, `resume` brings it back."""
        self._end(TableClosedError("The table is closed."))
        self._shown(self.game)

    def forget(self) -> None:
        """Closes the table and drops its tokens. It does not resign."""
        self.close()
        self._tables.forget(self.id)

    async def _roll_until_choice(self) -> Game | None:
        """The game once you have a move to choose, or None if it is over."""
        while True:
            game = await self.until(lambda _: self.my_turn or self.is_over)
            if is_over(game):
                return None
            if game["turn"]["phase"] == "move":
                return game
            with ignoring("version_conflict"):
                await self.roll(color=game["turn"]["color"], expected_version=game["version"])

    async def _move_as_seen(self, move: Move | int, game: Game) -> None:
        with ignoring("version_conflict"):
            await self.move(move, color=game["turn"]["color"], expected_version=game["version"])

    def _color_of(self, choice: Mapping[str, Any]) -> SeatColor | None:
        """The key never guesses whose action it is."""
        color: SeatColor | None = choice.get("color")
        is_named = color or choice.get("external_id") or choice.get("player_id")
        if is_named or self._tables.account.is_app:
            return color
        turn = self.game.get("turn")
        return (
            turn["color"]
            if turn and turn["color"] in self.colors
            else next(iter(self.colors), None)
        )

    @property
    def _host_token(self) -> str | None:
        """It would end at a sign-out, and the player's own token serves as well."""
        return None if self._held.owner or self._tables.account.is_app else self._held.host

    def _token_for(self, color: SeatColor | None) -> str | None:
        account = self._tables.account
        return (color and not account.is_app and self._held.seats.get(color)) or account.token

    async def _as_seen(self, action: str, fields: Mapping[str, Any]) -> Game:
        """The same choice straight after an unknown outcome is a repeat, whatever has happened."""
        seen = {"expected_version": self.game["version"], **fields, "color": self._color_of(fields)}
        if self._uncertain and self._uncertain[0] == (action, fields):
            seen = self._uncertain[1]
        self._uncertain = None
        try:
            return await self._as_seat(action, seen)
        except (LudoError, asyncio.CancelledError) as error:
            if getattr(error, "is_uncertain", True):
                self._uncertain = (action, fields), seen
            raise

    async def _as_seat(self, action: str, fields: Mapping[str, Any]) -> Game:
        color = self._color_of(fields)
        return await self._act(action, {**fields, "color": color}, self._token_for(color))

    async def _act(self, action: str, body: Mapping[str, Any], token: str | None) -> Game:
        if self._ending and not self.is_over:
            raise self._ending
        try:
            reply = await self._tables.send(f"{self._follower.path}/{action}", body, token, self.id)
        except ConflictError:
            with suppress(LudoError):
                await self._follower.catch_up()
            raise
        # The action has been made, so a failure to read what else has happened is not its failure.
        with suppress(LudoError):
            await self._follower.take(reply)
        return self._shown(self.game)

    def _shown(self, game: Game) -> Game:
        """The app now has this game. With no listener, nobody else is to be told of its end."""
        if is_over(game) and not self._change_listeners:
            self._tables.forget(self.id)
        return game

    async def _catch_up_with(self, seen: Game, reply: ActionResult | None = None) -> None:
        await (self._follower.take(reply) if reply else self._follower.catch_up())
        is_current = self._seated_at <= seen["version"]
        game = with_private_fields(self.game, seen if is_current else self.game, self._held)
        if game != self.game:
            self.game = game
            self._announce()

    async def _learn_of_newcomers(self) -> None:
        with suppress(LudoError):
            await self.refresh()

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
        self._note_seating(change)
        self._announce()
        if self.is_over and not self._lingers:
            self._end(TableClosedError("The game is over."))

    def _note_seating(self, change: Change) -> None:
        seatings = [each for each in change.events if each["type"] in ("seat_joined", "seat_left")]
        self._seated_at = min(self._seated_at, self.game["version"])
        if seatings:
            self._seated_at = seatings[-1]["seq"]
        # A live update does not say who has taken a seat.
        people = [seat for seat in self.game["seats"] if seat["kind"] == "human"]
        if seatings and self._tables.account.is_app and any("player_id" not in s for s in people):
            self._learning = asyncio.create_task(self._learn_of_newcomers())

    def _announce(self) -> None:
        self._has_news = True
        self._errands.add(self._tell)
        self._changed.set()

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
        self._tables.last_positions.pop(self.id, None)
        self._end(error)

    def _end(self, why: Exception) -> None:
        async def finish() -> None:
            self._tables.last_positions.pop(self.id, None)

        if self._change_listeners and not (self._ending or self._failure):
            # The storage is behind until the listeners have finished.
            self._tables.last_positions[self.id] = self._follower.position
            self._errands.add(finish)
        self._ending = self._ending or why
        self._live.cancel()
        self._tables.release(self)
        self._changed.set()
