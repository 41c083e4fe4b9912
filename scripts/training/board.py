"""Two presets' rules again, for Numba, which cannot compile the engine. A test holds them equal.

Their games are too long to learn on the engine. A position is an array of progress, by colour and
piece.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from ludo.engine.rules import Preset, Rules

COMPILED = (Preset.STANDARD, Preset.BEADS)


class Terms(NamedTuple):
    track: int
    home: int
    safe: np.ndarray  # by square
    own_pieces_share: bool
    capture_bonus: bool
    home_bonus: bool


def terms_of(preset: Preset) -> Terms:
    rules = Rules.resolve(preset)
    track = rules.board.track_length
    safe = np.array([rules.is_safe(square) for square in range(track)])
    flags = (rules.own_pieces_share, rules.capture_bonus, rules.home_bonus)
    return Terms(track, rules.board.home, safe, *flags)


@njit(cache=True, inline="always")
def target_of(terms: Terms, position: np.ndarray, color: int, piece: int, die: int) -> int:
    """-1 if the piece cannot move."""
    origin = position[color, piece]
    target = (0 if die == 6 else -1) if origin < 0 else origin + die
    if target > terms.home:
        return -1
    if not terms.own_pieces_share and target < terms.home:
        for other in range(4):
            if position[color, other] == target:
                return -1
    return target


@njit(cache=True, inline="always")
def move(terms: Terms, position: np.ndarray, color: int, piece: int, target: int, die: int) -> bool:
    """Changes the position. True if the move earns another roll."""
    position[color, piece] = target
    again = die == 6 or (target == terms.home and terms.home_bonus)
    side = terms.track // 4
    square = (color * side + target) % terms.track
    if target > terms.track - 2 or terms.safe[square]:
        return again
    for rival in range(4):
        there = (square - rival * side) % terms.track
        if rival != color and there <= terms.track - 2:
            for other in range(4):
                if position[rival, other] == there:
                    position[rival, other] = -1
                    again = again or terms.capture_bonus
    return again
