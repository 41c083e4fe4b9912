from enum import StrEnum
from functools import cached_property


class Color(StrEnum):
    """In clockwise order."""

    RED = "red"
    GREEN = "green"
    YELLOW = "yellow"
    BLUE = "blue"

    @cached_property
    def quarter(self) -> int:
        """Quarter turns of the board from red."""
        return COLORS.index(self)

    @cached_property
    def opposite(self) -> "Color":
        return self.clockwise()[2]

    def clockwise(self) -> tuple["Color", ...]:
        """All four colours, this one first."""
        return COLORS[self.quarter :] + COLORS[: self.quarter]


COLORS = tuple(Color)
