"""Which pieces the dice in hand can move, and what each move does."""

from typing import NamedTuple

from ludo.engine.board import LAP, YARD
from ludo.engine.color import Color
from ludo.engine.position import Position, has_finished
from ludo.engine.rules import Blocks, Overshoot, Rules

Hand = tuple[int, ...]  # the faces that are still to be played
Choice = tuple[int, int | None]  # where a move begins and its die, which is all that tells it apart


class Capture(NamedTuple):
    color: Color
    piece: int


class Move(NamedTuple):
    piece: int
    origin: int
    path: tuple[int, ...]  # every progress stepped on, the last included
    captures: tuple[Capture, ...]
    extra_roll: bool  # owed once it is made, whether this move earned it or its hand had
    die: int | None = None  # named only under rules with hands, as the others have no choice

    @property
    def target(self) -> int:
        return self.path[-1]

    @property
    def choice(self) -> Choice:
        return self.origin, self.die


def legal_moves(
    rules: Rules, position: Position, color: Color, hand: Hand, home_open: bool, owed_roll: bool
) -> tuple[Move, ...]:
    """One move for each piece and each face that can move it, in order."""
    moves, pieces, faces = [], position.of(color), dict.fromkeys(hand)
    for piece, origin in enumerate(pieces):
        for die in faces:
            path = _path(rules, origin, die, home_open)
            if path and _is_clear(rules, position, color, origin, path):
                captures = _captures(rules, position, color, path[-1])
                extra_roll = _owes_roll(rules, pieces, owed_roll, path[-1], bool(captures))
                named = die if rules.has_hands else None
                moves.append(Move(piece, origin, path, captures, extra_roll, named))
    return tuple(moves)


def choices(moves: tuple[Move, ...]) -> list[Move]:
    """Pieces on the same spot count as one choice for each face, which is the first of them."""
    return list({move.choice: move for move in reversed(moves)}.values())


def is_forced(moves: tuple[Move, ...]) -> bool:
    return len(choices(moves)) == 1


def position_after(rules: Rules, position: Position, color: Color, move: Move) -> Position:
    for rival, piece in move.captures:
        position = position.with_piece(rival, piece, rules.progress_when_captured)
    return position.with_piece(color, move.piece, move.target)


def _path(rules: Rules, origin: int, die: int, home_open: bool) -> tuple[int, ...]:
    """Empty if the die cannot move a piece from there, even on an empty board."""
    board = rules.board
    if origin == YARD:
        return (0,) if die in rules.entry_rolls else ()
    if origin == LAP:
        return tuple(range(die))
    steps = range(origin + 1, origin + die + 1)
    if not home_open and steps[-1] > board.last_track:
        return tuple(LAP if n == board.last_track + 1 else n % board.track_length for n in steps)
    if steps[-1] <= board.home:
        return tuple(steps)
    if rules.overshoot == Overshoot.STAY or origin == board.home:
        return ()
    path = tuple(min(step, 2 * board.home - step) for step in steps)
    return path if path[-1] > board.last_track else ()


def _is_clear(
    rules: Rules, position: Position, color: Color, origin: int, path: tuple[int, ...]
) -> bool:
    target = path[-1]
    if not rules.own_pieces_share:
        # A piece that bounces back to where it stood does not block itself.
        return target in (origin, rules.board.home) or not _own_at(rules, position, color, target)
    if rules.blocks == Blocks.NONE:
        return True
    steps = path if rules.blocks == Blocks.BARRIER else (target,)
    return not any(_is_block(_captures(rules, position, color, step)) for step in steps)


def _own_at(rules: Rules, position: Position, color: Color, progress: int) -> bool:
    if progress in position.of(color):
        return True
    square = rules.board.square(color, progress)
    if not rules.teams or square is None:
        return False
    partner = rules.board.opposite(color)
    return rules.board.progress(partner, square) in position.of(partner)


def _is_block(exposed: tuple[Capture, ...]) -> bool:
    """Whether two of the rivals on a square that is not safe are of one colour."""
    return len({rival.color for rival in exposed}) < len(exposed)


def _captures(rules: Rules, position: Position, color: Color, target: int) -> tuple[Capture, ...]:
    board = rules.board
    square = board.square(color, target)
    if square is None or rules.is_safe(square):
        return ()
    side = rules.side(color)
    captures: list[Capture] = []
    for rival, pieces in position.seated():
        if rival not in side and (there := board.progress(rival, square)) in pieces:
            captures += (Capture(rival, piece) for piece, at in enumerate(pieces) if at == there)
    return tuple(captures)


def _owes_roll(
    rules: Rules, pieces: tuple[int, ...], owed_roll: bool, target: int, captures: bool
) -> bool:
    if target == rules.board.home:
        return not has_finished(rules, (*pieces, target)) and (owed_roll or rules.home_bonus)
    return owed_roll or (captures and rules.capture_bonus)
