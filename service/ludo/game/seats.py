from collections.abc import Sequence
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
    name: str | None = None
    external_id: str | None = None
    level: Level | None = None
    invited: bool = False  # kept for its person, who has not joined yet
    replaced: bool = False  # a bot plays until its player resumes
    timeouts: int = 0  # in a row
    player_id: str | None = None
    bots_at: int | None = None  # when its player wants to wait no longer for people
    left: bool = False  # its player has resigned, and the bot that replaced them stays
    has_acted: bool = False  # kept only in a queue's game, and where a no-show aborts

    @property
    def has_player(self) -> bool:
        return self.kind is SeatKind.HUMAN or self.replaced

    @property
    def ids(self) -> tuple[str | None, str | None]:
        return self.player_id, self.external_id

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


class SeatRequest(NamedTuple):
    color: Color | None = None
    kind: SeatKind = SeatKind.HUMAN
    name: str | None = None
    external_id: str | None = None
    level: Level | None = None
    invited: bool = False
    player_id: str | None = None


def arrange(requests: Sequence[SeatRequest]) -> tuple[Seat, ...]:
    """The seats in play order: clockwise from the first one listed."""
    _refuse_repeats("color", [request.color for request in requests])
    _refuse_repeats("external_id", [request.external_id for request in requests])
    _refuse_repeats("player_id", [request.player_id for request in requests])
    colors = _fill_colors([request.color for request in requests])
    seats = {
        color: Seat(**request._replace(color=color)._asdict())
        for color, request in zip(colors, requests, strict=True)
    }
    return tuple(seats[color] for color in colors[0].clockwise() if color in seats)


def _refuse_repeats(field: str, values: Sequence[str | None]) -> None:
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
