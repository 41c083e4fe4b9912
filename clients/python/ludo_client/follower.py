"""Merges a game's live updates with the replies to actions, so each event comes once, in order."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypedDict

from ludo_client.errors import GONE, LudoError
from ludo_client.http import Http, Request, segment, with_query
from ludo_client.types import ActionResult, Event, EventPage, Game, SeatColor

REMEMBERED_EVENTS = 100


@dataclass(frozen=True)
class Change:
    game: Game
    """As it is now."""
    events: list[Event]
    """Those since the last change, if any."""
    rewound_to: int | None = None
    """Set if the service has lost the events after this `seq`."""


class Emote(TypedDict):
    color: SeatColor
    emote: str


@dataclass(frozen=True)
class Position:
    """The last event that was seen, and a mark for each of the latest, to know them again."""

    cursor: int = 0
    marks: list[str] = field(default_factory=list)


def is_over(game: Game) -> bool:
    return game["status"] in ("finished", "aborted")


def _mark_of(event: Event) -> str:
    """Without names, which change when a player is deleted."""
    return f"{event['at']} {event['type']} {event.get('die', '')}{event.get('piece', '')}"


class Follower:
    def __init__(
        self,
        http: Http,
        game: Game,
        position: Position,
        on_change: Callable[[Change], None],
        on_gone: Callable[[LudoError], None],
    ) -> None:
        self.path = f"v1/games/{segment(game['id'])}"
        self.position = position
        self.is_over = is_over(game)
        self._http = http
        self._on_change = on_change
        self._on_gone = on_gone
        self._turn = asyncio.Lock()  # so that nothing overtakes a read

    @property
    def cursor(self) -> int:
        return self.position.cursor

    async def take(self, message: ActionResult, at_least: int = 0, is_first: bool = False) -> None:
        """Takes in the reply to an action, or a live update.

        `at_least` is a version that the game had before the message was made. Below that it has
        been rewound, and above it is only late.
        """
        game, events = message["game"], message["events"]
        async with self._turn:
            fresh = [event for event in events if event["seq"] > self.cursor]
            is_at_odds = game["version"] < at_least or any(map(self._differs, events))
            is_echo = events and not fresh and not is_first
            if is_at_odds or self.cursor + len(fresh) < game["version"]:
                await self._read()
            elif game["version"] >= self.cursor and not is_echo:
                self._deliver(Change(game, fresh))

    async def catch_up(self) -> None:
        """Reads the game as it is now."""
        async with self._turn:
            await self._read()

    async def _read(self) -> None:
        """From the oldest remembered event, to find where a rewound game parted from ours."""
        cursor, marks = self.cursor, self.position.marks
        start = cursor - len(marks)
        page = await self._page_after(start)
        events = page["events"]
        while page["has_more"]:
            page = await self._page_after(start + len(events))
            events += page["events"]
        before_changes = (event["seq"] - 1 for event in events if self._differs(event))
        kept = min(cursor, page["game"]["version"], *before_changes)
        self.position = Position(kept, marks[: max(0, kept - start)])
        fresh = [event for event in events if event["seq"] > kept]
        self._deliver(Change(page["game"], fresh, kept if kept < cursor else None))

    async def _page_after(self, seq: int) -> EventPage:
        request = Request("GET", with_query(f"{self.path}/events", after=seq))
        try:
            page: EventPage = await self._http.send(request)
        except LudoError as error:
            if error.code in GONE:
                self._on_gone(error)
            raise
        return page

    def _differs(self, event: Event) -> bool:
        marks = self.position.marks
        index = len(marks) - 1 - (self.cursor - event["seq"])
        return 0 <= index < len(marks) and marks[index] != _mark_of(event)

    def _deliver(self, change: Change) -> None:
        marks = [*self.position.marks, *map(_mark_of, change.events)]
        self.position = Position(self.cursor + len(change.events), marks[-REMEMBERED_EVENTS:])
        self.is_over = is_over(change.game)
        self._on_change(change)
