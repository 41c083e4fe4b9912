from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from ludo.engine.board import LAP, YARD
from ludo.engine.color import COLORS, Color
from ludo.engine.rules import Rules

Pieces = tuple[int, ...]


class Position(NamedTuple):
    """Each piece's progress. A colour with no seat has no pieces."""

    red: Pieces = ()
    green: Pieces = ()
    yellow: Pieces = ()
    blue: Pieces = ()
    purple: Pieces = ()
    orange: Pieces = ()

    def of(self, color: Color) -> Pieces:
        return self[color.arm]

    def seated(self) -> list[tuple[Color, Pieces]]:
        return [(color, pieces) for color, pieces in zip(COLORS, self, strict=True) if pieces]

    def with_pieces(self, color: Color, pieces: Pieces) -> "Position":
        return Position._make((*self[: color.arm], pieces, *self[color.arm + 1 :]))

    def with_piece(self, color: Color, piece: int, progress: int) -> "Position":
        pieces = self.of(color)
        return self.with_pieces(color, (*pieces[:piece], progress, *pieces[piece + 1 :]))


class ImpossiblePosition(ValueError):
    def __init__(self, color: Color, reason: str) -> None:
        super().__init__(reason)
        self.color = color


def has_finished(rules: Rules, pieces: Pieces) -> bool:
    return pieces.count(rules.board.home) >= rules.pieces_to_win


def set_up(
    rules: Rules,
    seats: Iterable[Color],
    placed: Mapping[Color, Sequence[int]],
    finished: Container[Color] = (),
) -> Position:
    """A position to play from, checked against the rules. Colours left out are as at first."""
    opening = rules.opening_pieces
    position = Position(**{color.value: tuple(placed.get(color, opening)) for color in seats})
    for color, _ in position.seated():
        if color not in rules.board.colors:
            raise ImpossiblePosition(color, no_such_arm(rules, color))
    for color, pieces in placed.items():
        _check_pieces(rules, color, tuple(pieces))
        if (is_done := has_finished(rules, tuple(pieces))) != (color in finished):
            raise ImpossiblePosition(
                color, f"{color} has {'already' if is_done else 'not'} finished."
            )
        _check_seat(position, color)
    _check_squares(rules, position)
    return position


def no_such_arm(rules: Rules, color: Color) -> str:
    return f"A board of {rules.arms} arms has no {color}. Set rules.arms to {color.arm + 1} for it."


def opened_paths(rules: Rules, position: Position, named: Sequence[Color]) -> tuple[Color, ...]:
    """In a position that was set up: the colours named, and those with a piece past the track."""
    for color in named:
        if not rules.capture_to_go_home:
            raise ImpossiblePosition(color, "No home path is closed without capture_to_go_home.")
        _check_seat(position, color)
    return tuple(
        color
        for color, pieces in position.seated()
        if rules.capture_to_go_home and (color in named or max(pieces) > rules.board.last_track)
    )


def _check_seat(position: Position, color: Color) -> None:
    if not position.of(color):
        seated = ", ".join(seat for seat, _ in position.seated())
        raise ImpossiblePosition(color, f"{color} has no seat; the seats are {seated}.")


def _check_pieces(rules: Rules, color: Color, pieces: Pieces) -> None:
    home = rules.board.home
    if len(pieces) != rules.pieces:
        raise ImpossiblePosition(color, f"{color} needs {rules.pieces} pieces, not {len(pieces)}.")
    for progress in pieces:
        if progress == LAP and not rules.capture_to_go_home:
            raise ImpossiblePosition(color, "No piece comes to -2 without capture_to_go_home.")
        if not LAP <= progress <= home:
            reason = f"Progress runs from -1 (yard) to {home} (home) on this board, not {progress}."
            raise ImpossiblePosition(color, reason)
        is_shared = progress not in (YARD, home) and pieces.count(progress) > 1
        if is_shared and not rules.own_pieces_share:
            reason = f"{color} has two pieces at {progress}, but own_pieces_share is false."
            raise ImpossiblePosition(color, reason)


def _check_squares(rules: Rules, position: Position) -> None:
    holders: dict[int, set[Color]] = {}
    for color, pieces in position.seated():
        for square in (rules.board.square(color, progress) for progress in pieces):
            if square is None:
                continue
            for other in sorted(holders.setdefault(square, set()) - {color}):
                sharing = f"{other} and {color} share square {square}"
                if other not in rules.side(color) and not rules.is_safe(square):
                    raise ImpossiblePosition(color, f"{sharing}, which is not safe.")
                if other in rules.side(color) and not rules.own_pieces_share:
                    raise ImpossiblePosition(color, f"{sharing}, but own_pieces_share is false.")
            holders[square].add(color)
