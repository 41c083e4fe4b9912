from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from ludo.bots import Level
from ludo.engine.color import Color
from ludo.errors import Invalid

MIN_SEATS = 2
MAX_SEATS = 4
MAX_NAME = 64


class SeatKind(StrEnum):
    HUMAN = "human"
    BOT = "bot"
    OPEN = "open"


class Seat(Struct, frozen=True, omit_defaults=True):
    color: Color
    kind: SeatKind = SeatKind.HUMAN
    person: int | None = None  # their place in the roster, so that no event holds a name or an id
    level: Level | None = None
    invited: bool = False  # kept for its person, who has not joined yet
    replaced: bool = False  # a bot plays until its player resumes
    timeouts: int = 0  # in a row
    bots_at: int | None = None  # when its player wants to wait no longer for people
    left: bool = False  # its player has resigned, and the bot that replaced them stays
    has_acted: bool = False  # kept only in a matchmade game, and where a no-show aborts
    total_timeouts: int = 0  # kept, like the next, only where the clock limits it
    used_ms: int = 0

    @property
    def has_player(self) -> bool:
        return self.kind is SeatKind.HUMAN or self.replaced

    @property
    def can_resume(self) -> bool:
        return self.replaced and not self.left

    @property
    def is_occupied(self) -> bool:
        """By a person who is playing it now, or is waiting to."""
        return self.kind is SeatKind.HUMAN and not self.invited

    @property
    def is_vacant(self) -> bool:
        return self.kind is SeatKind.OPEN or self.invited


NameAt = Callable[[Seat], str | None]  # looks a seat up in the roster


class SeatRequest(NamedTuple):
    color: Color | None = None
    kind: SeatKind = SeatKind.HUMAN
    name: str | None = None
    level: Level | None = None
    invited: bool = False


def arrange(requests: Sequence[SeatRequest]) -> tuple[Seat, ...]:
    """The seats in play order: clockwise from the first one listed. That list begins the roster."""
    refuse_repeats("color", [request.color for request in requests])
    colors = _fill_colors([request.color for request in requests])
    seats = {
        color: Seat(color, kind, None if kind is SeatKind.OPEN else person, level, invited)
        for person, (color, (_, kind, _, level, invited)) in enumerate(
            zip(colors, requests, strict=True)
        )
    }
    return tuple(seats[color] for color in colors[0].clockwise() if color in seats)


def refuse_repeats(field: str, values: Sequence[str | None]) -> None:
    for index, value in enumerate(values):
        if value is not None and (first := values.index(value)) < index:
            detail = f"Seat {first} has the same {field}. Give each seat its own."
            raise Invalid(f"#/seats/{index}/{field}", detail)


def _fill_colors(chosen: Sequence[Color | None]) -> list[Color]:
    if len(chosen) == 2:
        first, second = chosen
        first = first or (second.opposite if second else Color.RED)
        return [first, second or first.opposite]
    colors: list[Color] = []
    for choice in chosen:
        ring = (colors[-1] if colors else Color.RED).clockwise()
        colors.append(choice or next(c for c in ring if c not in chosen and c not in colors))
    return colors
