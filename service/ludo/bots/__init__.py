"""Computer players: pure functions of a position and a hand. None ever sees the dice secret."""

from enum import StrEnum

from ludo.bots import hard, medium
from ludo.engine.match import Match
from ludo.engine.moves import Move, is_forced


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def choose(level: Level, match: Match, luck: int) -> Move:
    """One of the turn's legal moves. `luck` is a large random number, for the easy level."""
    moves = match.current_turn.legal_moves
    if level is Level.EASY:
        return moves[luck % len(moves)]  # seeded games rely on this: it never changes
    if is_forced(moves):
        return moves[0]
    return hard.choose(match) if level is Level.HARD else medium.choose(match)
