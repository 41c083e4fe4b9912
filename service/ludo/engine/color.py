from enum import StrEnum
from functools import cached_property


class Color(StrEnum):
    """In clockwise order. A board has the first few, one for each of its arms."""

    RED = "red"
    GREEN = "green"
    YELLOW = "yellow"
    BLUE = "blue"
    PURPLE = "purple"
    ORANGE = "orange"

    @cached_property
    def arm(self) -> int:
        """Counted from red's."""
        return COLORS.index(self)

    def clockwise(self) -> tuple["Color", ...]:
        """The order of play on any board, from this colour."""
        return COLORS[self.arm :] + COLORS[: self.arm]


COLORS = tuple(Color)
