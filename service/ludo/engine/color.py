from enum import StrEnum


class Color(StrEnum):
    """In clockwise order."""

    RED = "red"
    GREEN = "green"
    YELLOW = "yellow"
    BLUE = "blue"

    @property
    def quarter(self) -> int:
        """Quarter turns of the board from red."""
        return COLORS.index(self)

    @property
    def opposite(self) -> "Color":
        return self.clockwise()[2]

    def clockwise(self) -> tuple["Color", ...]:
        """All four colours, this one first."""
        return COLORS[self.quarter :] + COLORS[: self.quarter]


COLORS = tuple(Color)
