"""The table of game options. Requests, replies and records take their fields from it."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Flag, StrEnum, auto
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from ludo.bots import Level

MAX_CLOCK_SECONDS = 14 * 24 * 60 * 60
MAX_BOT_DELAY_MS = 10_000
OVERTIME_MS = 3000  # for each action, from when its seat has used up its total
LADDER_NAME = re.compile(r"[A-Za-z0-9-]{1,64}")
LADDER_NAME_RULE = "A name is 1 to 64 letters A to Z, digits and hyphens."


class Place(Flag):
    """Where an option appears."""

    CREATE = auto()  # the request to create a game
    SEARCH = auto()  # a matchmaking request
    QUEUE = auto()  # a queue that an app stores
    GAME = auto()  # the game, as anyone may see it
    RECORD = auto()


EVERYWHERE = ~Place(0)


@dataclass(frozen=True)
class Option:
    """Annotates a field that callers may set. Its name, type and default are the field's own."""

    description: str = ""  # of a nested Struct, its docstring instead
    bounds: tuple[int, int] | None = None  # of a number, or of a text's length
    places: Place = EVERYWHERE  # the fields of a nested Struct go wherever it goes
    pattern: tuple[re.Pattern[str], str] | None = None  # of a text, with its rule in words
    map_limits: tuple[int, int, int] | None = None  # most pairs, longest key, longest value


class Penalty(StrEnum):
    RESIGN = "resign"
    BOT = "bot"


class NoShow(StrEnum):
    PLAY_ON = "play_on"
    ABORT = "abort"


class OnResign(StrEnum):
    OUT = "out"
    BOT = "bot"


class LateStart(StrEnum):
    ABORT = "abort"
    BOTS = "bots"
    FORFEIT = "forfeit"


class Entry(StrEnum):
    ANYONE = "anyone"
    ACCOUNTS = "accounts"
    KEY = "key"


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"


PERIOD_FORMATS = {Period.DAY: "%Y-%m-%d", Period.WEEK: "%G-W%V", Period.MONTH: "%Y-%m"}


class StartBy(Struct, frozen=True):
    """Ends the wait for players. With nobody present the game is aborted, whatever `then` says."""

    seconds: Annotated[int, Option("From the game's creation.", (1, MAX_CLOCK_SECONDS))]
    then: Annotated[
        LateStart, Option("`bots` take the vacant seats; by `forfeit` they resign.")
    ] = LateStart.ABORT


class Clock(Struct, frozen=True):
    """When time runs out, the service plays the rest of that turn as `medium`."""

    seconds: Annotated[int, Option("For each roll and each move.", (1, MAX_CLOCK_SECONDS))]
    max_timeouts: Annotated[int, Option("The timeout in a row that brings `then`.", (1, 1000))] = 3
    then: Annotated[Penalty, Option("The seat resigns, or a bot replaces it.")] = Penalty.RESIGN
    no_show: Annotated[
        NoShow | None,
        Option(
            "What follows if a seat runs out of time before its first action. If left out, "
            "`abort` in a matchmade game or on a ladder, and otherwise `play_on`."
        ),
    ] = None
    max_total_timeouts: Annotated[
        int | None,
        Option(
            "`then` also applies after this many timeouts in the whole game. If left out, three "
            "times `max_timeouts` in a listed, matchmade or ladder game, and otherwise no limit.",
            (1, 10_000),
        ),
    ] = None
    total_seconds: Annotated[
        int | None,
        Option(
            "Once a seat has used this much in all, each of its actions gets three seconds, or "
            "`seconds` if that is less. If left out, any time limit divided by the seats.",
            (1, MAX_CLOCK_SECONDS),
        ),
    ] = None

    def allowance_ms(self, used_ms: int) -> int:
        """For the next action of a seat that has used so much time."""
        if self.total_seconds is None:
            return self.seconds * 1000
        return min(self.seconds * 1000, max(self.total_seconds * 1000 - used_ms, 0) + OVERTIME_MS)


# Strangers cannot be asked to come back, so their games have a clock.
PUBLIC_CLOCK = Clock(seconds=60)


class Options(Struct, frozen=True, omit_defaults=True):
    """How a game is hosted, as against the rules that it is played by. Fixed at creation.

    Stored games and the keys of matchmaking pools depend on these names and defaults.
    """

    is_test: bool = False
    auto_move: Annotated[bool, Option("Play a move at once if there is no other choice.")] = False
    metadata: Annotated[
        dict[str, str],
        Option(
            "Your own notes, shown to the host. Keys are up to 64 characters.",
            places=Place.CREATE | Place.QUEUE,
            map_limits=(20, 64, 500),
        ),
    ] = {}
    listed: Annotated[
        bool,
        Option(
            "Show it in the lobby, with a clock of 60 seconds unless you set one.",
            places=Place.CREATE | Place.GAME,
        ),
    ] = False
    clock: Annotated[Clock | None, Option()] = None
    bot_delay_ms: Annotated[
        int, Option("The pause before each roll and move of a bot.", (0, MAX_BOT_DELAY_MS))
    ] = 0
    app_id: str | None = None
    pool_id: str | None = None  # of matchmaking
    auto_roll: Annotated[
        bool, Option("The service rolls for everyone, paced by `bot_delay_ms`.")
    ] = False
    on_resign: Annotated[OnResign, Option("With `bot`, a bot plays on for whoever resigns.")] = (
        OnResign.OUT
    )
    start_by: Annotated[StartBy | None, Option(places=Place.CREATE | Place.GAME | Place.RECORD)] = (
        None
    )
    bot_level: Annotated[Level, Option("Of the bots that take vacant seats.")] = Level.MEDIUM
    ladder: Annotated[
        str | None,
        Option(
            "The ladder that rates the game. Setting it takes an app key.",
            places=~Place.RECORD,
            pattern=(LADDER_NAME, LADDER_NAME_RULE),
        ),
    ] = None
    queue: str | None = None
    time_limit_seconds: Annotated[
        int | None,
        Option(
            "This long after the start, the round in progress becomes the last. Then the highest "
            "score wins. Needs a `clock`.",
            (1, MAX_CLOCK_SECONDS),
        ),
    ] = None
    entry: Annotated[
        Entry,
        Option(
            "Who may begin a search. `accounts` keeps guests out. With `key`, only your backend "
            "enters players, who can then renew and leave.",
            places=Place.QUEUE,
        ),
    ] = Entry.ANYONE
    ladder_period: Annotated[
        Period | None,
        Option(
            "Begins a new ladder so often, in UTC: `NAME-2027-01-04`, `NAME-2027-W01` or "
            "`NAME-2027-01`. A game is rated on that of its start.",
            places=Place.QUEUE,
        ),
    ] = None

    def ladder_at(self, time: int) -> str | None:
        if self.ladder_period is None:
            return self.ladder
        day = datetime.fromtimestamp(time // 1000, UTC)
        return f"{self.ladder}-{day:{PERIOD_FORMATS[self.ladder_period]}}"

    @property
    def aborts_on_no_show(self) -> bool:
        return self.clock is not None and self.clock.no_show is NoShow.ABORT

    @property
    def is_ranked_queue(self) -> bool:
        """Whose players must not choose their opponents."""
        return bool(self.queue and self.ladder)

    def with_ladder_defaults(self) -> Self:
        """A rated game must end, and must score nobody who never came."""
        return self if self.ladder is None else self.with_strangers_clock()

    def with_strangers_clock(self) -> Self:
        clock = self.clock or PUBLIC_CLOCK
        return replace(self, clock=replace(clock, no_show=clock.no_show or NoShow.ABORT))

    def with_stalling_limits(self, seat_count: int, *, is_matchmade: bool = False) -> Self:
        """For a new game alone. A record or a rematch has the limits that its game had."""
        if (clock := self.clock) is None:
            return self
        if clock.max_total_timeouts is None and (is_matchmade or self.listed or self.ladder):
            clock = replace(clock, max_total_timeouts=3 * clock.max_timeouts)
        if clock.total_seconds is None and self.time_limit_seconds:
            clock = replace(clock, total_seconds=max(self.time_limit_seconds // seat_count, 1))
        return replace(self, clock=clock)
