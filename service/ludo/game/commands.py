"""What can be asked of a game. A `color` of None stands for whoever is to play."""

from typing import NamedTuple

from ludo.engine.color import Color


class Proceed(NamedTuple):
    """Only what happens by itself."""


class Roll(NamedTuple):
    color: Color | None
    salt: str | None = None


class MovePiece(NamedTuple):
    color: Color | None
    piece: int


class Resign(NamedTuple):
    color: Color


class Abort(NamedTuple):
    pass


Command = Proceed | Roll | MovePiece | Resign | Abort
