"""The ways to play a hand of dice to its end. With one die, each is a single move."""

from collections.abc import Iterator
from typing import NamedTuple

from ludo.engine.match import Match
from ludo.engine.moves import Move, choices


class Play(NamedTuple):
    moves: tuple[Move, ...]
    end: Match  # with the hand spent or lost


def plays(match: Match) -> list[Play]:
    """One for each end that the hand can have. With nothing to move, that is a play of no moves."""
    by_end: dict[Match, Play] = {}
    for play in _in_every_order(match, ()):
        by_end.setdefault(play.end, play)
    return list(by_end.values())


def _in_every_order(match: Match, made: tuple[Move, ...]) -> Iterator[Play]:
    if not (moves := choices(match.turn.legal_moves if match.turn else ())):
        yield Play(made, match)
    for move in moves:
        yield from _in_every_order(match.move(move), (*made, move))
