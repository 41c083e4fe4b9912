"""A piece's place is its progress, counted from its own colour's start square."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Self

from ludo.engine.color import COLORS, Color

YARD = -1
LAP = -2  # the square just behind the start, which only a piece that goes round again visits
STAR_BEFORE_START = 5
ARMS, ARM_LENGTHS = (4, 5, 6), (5, 6)


class Zone(StrEnum):
    YARD = "yard"
    TRACK = "track"
    HOME_PATH = "home_path"
    HOME = "home"


@dataclass(frozen=True, slots=True, eq=False)
class Board:
    colors: tuple[Color, ...]  # clockwise, one for each arm
    arm_length: int
    track_length: int
    last_track: int  # the progress of a piece's last square on the track
    home: int
    starts: Mapping[Color, int]
    stars: frozenset[int]
    safe: frozenset[int]

    @classmethod
    def of(cls, arms: int, arm_length: int) -> Self:
        side = 2 * arm_length + 1
        track = arms * side
        starts = {color: color.arm * side for color in COLORS[:arms]}
        stars = frozenset((start - STAR_BEFORE_START) % track for start in starts.values())
        return cls(
            colors=COLORS[:arms],
            arm_length=arm_length,
            track_length=track,
            last_track=track - 2,
            home=track - 2 + arm_length,
            starts=MappingProxyType(starts),
            stars=stars,
            safe=stars.union(starts.values()),
        )

    @property
    def arms(self) -> int:
        return len(self.colors)

    def opposite(self, color: Color) -> Color:
        return self.colors[(color.arm + self.arms // 2) % self.arms]

    def spread(self, seats: int, among: Color = Color.RED) -> tuple[Color, ...]:
        """The colours for so many seats: evenly apart if the arms allow it, and otherwise all."""
        step = 1 if self.arms % seats else self.arms // seats
        return self.colors[among.arm % step :: step]

    def square(self, color: Color, progress: int) -> int | None:
        """The square of the shared track, or None off it."""
        if 0 <= progress <= self.last_track:
            return (self.starts[color] + progress) % self.track_length
        return (self.starts[color] - 1) % self.track_length if progress == LAP else None

    def progress(self, color: Color, square: int) -> int:
        progress = (square - self.starts[color]) % self.track_length
        return progress if progress <= self.last_track else LAP

    def points(self, progress: int) -> int:
        if progress == LAP:
            return self.last_track + 1
        return 2 * progress if progress == self.home else max(progress, 0)

    def zone(self, progress: int) -> Zone:
        if progress == YARD:
            return Zone.YARD
        if progress <= self.last_track:
            return Zone.TRACK
        return Zone.HOME if progress == self.home else Zone.HOME_PATH


BOARDS: Mapping[tuple[int, int], Board] = MappingProxyType(
    {(arms, length): Board.of(arms, length) for arms in ARMS for length in ARM_LENGTHS}
)
