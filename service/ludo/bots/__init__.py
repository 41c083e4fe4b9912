"""Computer players: pure functions of a position and a die. None ever sees the dice secret."""

from enum import StrEnum

from ludo.bots import medium
from ludo.engine.match import Match
from ludo.engine.moves import Move, is_forced


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"


def choose(level: Level, match: Match, luck: int) -> Move:
    """One of the turn's legal moves. `luck` is a large random number, for the easy level."""
    moves = match.current_turn.legal_moves
    if level is Level.EASY:
        return moves[luck % len(moves)]  # seeded games rely on this: it never changes
    return moves[0] if is_forced(moves) else medium.choose(match)
