from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from ludo.bots import Level
from ludo.engine.board import Board
from ludo.engine.color import COLORS, Color
from ludo.engine.position import no_such_arm
from ludo.engine.rules import Rules
from ludo.errors import Invalid

MIN_SEATS = 2
USUAL_SEATS = 4
MAX_SEATS = len(COLORS)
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


def arrange(rules: Rules, requests: Sequence[SeatRequest]) -> tuple[Seat, ...]:
    """The seats in play order: clockwise from the first one listed. That list begins the roster."""
    if fault := seat_count_fault(rules, len(requests)):
        raise Invalid("#/seats", fault)
    chosen = [request.color for request in requests]
    refuse_repeats("color", chosen)
    for index, color in enumerate(chosen):
        if color and color not in rules.board.colors:
            raise Invalid(f"#/seats/{index}/color", no_such_arm(rules, color))
    colors = _fill_colors(rules.board, chosen)
    seats = {
        color: Seat(color, kind, None if kind is SeatKind.OPEN else person, level, invited)
        for person, (color, (_, kind, _, level, invited)) in enumerate(
            zip(colors, requests, strict=True)
        )
    }
    return tuple(seats[color] for color in colors[0].clockwise() if color in seats)


def seat_count_fault(rules: Rules, count: int) -> str | None:
    if count < rules.fewest_seats:
        return "Teams need four seats, as opposite colours play together."
    if count > rules.arms:
        return (
            f"{count} seats need {count} arms, not {rules.arms}. Raise rules.arms, or leave it out."
        )
    return None


def refuse_repeats(field: str, values: Sequence[str | None]) -> None:
    for index, value in enumerate(values):
        if value is not None and (first := values.index(value)) < index:
            detail = f"Seat {first} has the same {field}. Give each seat its own."
            raise Invalid(f"#/seats/{index}/{field}", detail)


def _fill_colors(board: Board, chosen: Sequence[Color | None]) -> list[Color]:
    named = [color for color in chosen if color]
    spread = board.spread(len(chosen), *named[:1])
    is_spread = len(spread) < board.arms and set(named) <= set(spread)
    free = set(spread if is_spread else board.colors) - set(named)
    first = Color.RED
    if is_spread and named:  # so that they play in the order listed
        first = spread[spread.index(named[0]) - chosen.index(named[0])]
    colors: list[Color] = []
    for choice in chosen:
        ring = (colors[-1] if colors else first).clockwise()
        colors.append(choice or next(c for c in ring if c in free and c not in colors))
    return colors
