"""Every chance here is a whole number of ten-thousandths, and every list of them is by seat."""

import zlib
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec import Struct, field, msgpack
from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.engine.moves import Hand, Move

CERTAIN = 10_000


class Choice(Struct, frozen=True, array_like=True):
    move: Move
    chance: int  # the mover's, after it


class Mistake(Struct, frozen=True, array_like=True):
    seq: int
    die: int
    played: Choice
    best: Choice

    @property
    def chance_lost(self) -> int:
        return self.best.chance - self.played.chance


class TurningPoint(Struct, frozen=True, array_like=True):
    seq: int
    is_roll: bool  # or else a move
    color: Color
    die: int
    changes: Sequence[int]
    dice: Hand = ()  # of a roll, under rules with hands

    @property
    def most_changed(self) -> int:
        """A seat's place in the review. It is the first of those that gained, if two are equal."""
        return max(range(len(self.changes)), key=lambda n: (abs(self.changes[n]), self.changes[n]))


class SeatReview(Struct, array_like=True):
    color: Color
    starting_chance: int = 0
    final_chance: int = 0
    luck: int = 0
    chance_lost: int = 0
    decisions: int = 0
    best_moves: int = 0
    mistakes: list[Mistake] = field(default_factory=list)
    chances: list[int] = field(default_factory=list)  # after each move


class Review(Struct, frozen=True, array_like=True):
    seats: Sequence[SeatReview]  # in play order
    moves: Sequence[int]  # the seq of each
    turning_points: Sequence[TurningPoint]

    def move_number(self, seq: int) -> int:
        """Of the first move at or after that event, counted from 1."""
        return bisect_left(self.moves, seq) + 1


def pack(review: Review) -> bytes:
    """The timeline changes little from move to move, so its steps compress better than it does."""
    seats = [replace(seat, chances=_steps(seat.chances)) for seat in review.seats]
    return zlib.compress(msgpack.encode(replace(review, seats=seats, moves=_steps(review.moves))))


def unpack(packed: bytes) -> Review:
    review = msgpack.decode(zlib.decompress(packed), type=Review)
    seats = [replace(seat, chances=list(accumulate(seat.chances))) for seat in review.seats]
    return replace(review, seats=seats, moves=list(accumulate(review.moves)))


def _steps(values: Sequence[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *values])]
