from typing import NamedTuple

from ludo.engine.color import Color


class Round(NamedTuple):
    """One pass of play round the table."""

    number: int
    first: Color  # the seat that began the game, even if it is out by now
    seat: Color  # whose turn it is, even if its partner is playing it
    is_last: bool

    def ends_before(self, seat: Color) -> bool:
        order = self.first.clockwise()
        return order.index(seat) <= order.index(self.seat)
