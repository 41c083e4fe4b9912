"""What outlasts a player's games: their results, and their totals."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from ludo.accounts.document import Document
from ludo.bots import Level
from ludo.engine.color import Color
from ludo.game.events import DieEvent, EndReason, Event, Moved

RESULTS_KEPT = 200


class Score(NamedTuple):
    games_played: int = 0
    games_won: int = 0
    games_tied: int = 0


class Totals(Struct, frozen=True, array_like=True):
    captures: int = 0
    no_shows: int = 0
    dice: tuple[int, ...] = (0,) * 6

    @classmethod
    def of_seat(cls, color: Color, log: Sequence[Event]) -> Self:
        faces = Counter(e.die for e in log if isinstance(e, DieEvent) and e.color == color)
        captures = sum(
            len(e.move.captures) for e in log if isinstance(e, Moved) and e.color == color
        )
        return cls(captures, dice=tuple(faces[face] for face in range(1, 7)))

    def __add__(self, other: Self) -> Self:
        return replace(
            self,
            captures=self.captures + other.captures,
            no_shows=self.no_shows + other.no_shows,
            dice=tuple(a + b for a, b in zip(self.dice, other.dice, strict=True)),
        )


class Career(Document, frozen=True):
    """Of a player, or of an external id that was seated before it had one."""

    player_id: str | None = None
    external_id: str | None = None
    name: str | None = None  # of their latest seat
    totals: Totals = Totals()
    ladders: tuple[str, ...] = ()
    since: int = 0  # its first game's end. Earlier results meant someone who has been deleted.


class OtherSeat(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A player is named only by their career, so that deleting them leaves nothing in here."""

    color: Color
    place: int
    career_id: str | None = None
    name: str | None = None  # of a seat that was no player's
    level: Level | None = None  # of one that was a bot's from the start


class PlayerResult(Struct, frozen=True, array_like=True, omit_defaults=True):
    game_id: str
    finished_at: int
    end_reason: EndReason | None
    color: Color
    won: bool
    place: int
    opponents: tuple[OtherSeat, ...]
    partner: OtherSeat | None = None
    ladder: str | None = None
    rating_change: int | None = None
    tied: bool = False
