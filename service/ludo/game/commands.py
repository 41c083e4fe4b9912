"""What can be asked of a game. A `color` of None stands for whoever is to play."""

from typing import NamedTuple

from ludo.engine.color import Color
from ludo.game.events import Actor
from ludo.game.seats import Seat


class Proceed(NamedTuple):
    """Only what happens by itself."""


class Roll(NamedTuple):
    color: Color | None
    salt: str | None = None


class MovePiece(NamedTuple):
    color: Color | None
    piece: int
    die: int | None = None  # needed only if the piece has several moves


class Resign(NamedTuple):
    color: Color
    by: Actor = Actor.SEAT


class Leave(NamedTuple):
    color: Color
    moved_to: str | None = None


class Abort(NamedTuple):
    by: Actor = Actor.HOST


class Join(NamedTuple):
    seat: Seat


class Accept(NamedTuple):
    """Invitations."""

    colors: tuple[Color, ...]
    person: int | None = None  # in the roster, if they have come under a new name


class Start(NamedTuple):
    with_bots: bool  # in the vacant seats, which are otherwise dropped


class Resume(NamedTuple):
    color: Color


class HandToBot(NamedTuple):
    color: Color


class NoteRematch(NamedTuple):
    rematch_id: str


class Void(NamedTuple):
    """Annuls a finished game."""


Command = (
    Proceed
    | Roll
    | MovePiece
    | Resign
    | Leave
    | Abort
    | Join
    | Accept
    | Start
    | Resume
    | HandToBot
    | NoteRematch
    | Void
)
