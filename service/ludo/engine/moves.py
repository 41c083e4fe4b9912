"""Which pieces a die can move, and what each move does."""

from typing import NamedTuple

from ludo.engine.board import YARD
from ludo.engine.color import Color
from ludo.engine.position import Position, has_finished
from ludo.engine.rules import Rules


class Capture(NamedTuple):
    color: Color
    piece: int


class Move(NamedTuple):
    piece: int
    origin: int
    path: tuple[int, ...]  # every progress stepped on, the last included
    captures: tuple[Capture, ...]
    extra_roll: bool

    @property
    def target(self) -> int:
        return self.path[-1]


def legal_moves(rules: Rules, position: Position, color: Color, die: int) -> tuple[Move, ...]:
    """One move for each movable piece, in order."""
    moves = []
    for piece, origin in enumerate(position.of(color)):
        path = _path(rules, origin, die)
        if path and not _lands_on_own(rules, position, color, path[-1]):
            captures = _captures(rules, position, color, path[-1])
            extra_roll = _earns_roll(rules, position.of(color), die, path[-1], bool(captures))
            moves.append(Move(piece, origin, path, captures, extra_roll))
    return tuple(moves)


def is_forced(moves: tuple[Move, ...]) -> bool:
    """Pieces on the same spot count as one choice."""
    return len({move.origin for move in moves}) == 1


def position_after(position: Position, color: Color, move: Move) -> Position:
    for rival, piece in move.captures:
        position = position.with_piece(rival, piece, YARD)
    return position.with_piece(color, move.piece, move.target)


def _path(rules: Rules, origin: int, die: int) -> tuple[int, ...]:
    """Empty if the die cannot move a piece from there, even on an empty board."""
    if origin == YARD:
        return (0,) if die == 6 else ()
    if origin + die <= rules.board.home:
        return tuple(range(origin + 1, origin + die + 1))
    return ()


def _lands_on_own(rules: Rules, position: Position, color: Color, target: int) -> bool:
    if rules.own_pieces_share or target == rules.board.home:
        return False
    return target in position.of(color)


def _captures(rules: Rules, position: Position, color: Color, target: int) -> tuple[Capture, ...]:
    board = rules.board
    square = board.square(color, target)
    if square is None or rules.is_safe(square):
        return ()
    captures: list[Capture] = []
    for rival, pieces in position.seated():
        if rival != color and (there := board.progress(rival, square)) in pieces:
            captures += (Capture(rival, piece) for piece, at in enumerate(pieces) if at == there)
    return tuple(captures)


def _earns_roll(
    rules: Rules, pieces: tuple[int, ...], die: int, target: int, captures: bool
) -> bool:
    if target == rules.board.home:
        return not has_finished(rules, (*pieces, target)) and (die == 6 or rules.home_bonus)
    return die == 6 or (captures and rules.capture_bonus)
