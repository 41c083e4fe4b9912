"""What TD(λ) learns from one game."""

from typing import NamedTuple

import numpy as np
from numba import njit

from scripts.training.network import HIDDEN, MOST_FACTS, backward

MOST_MOVES = 1500  # a longer game is learned from as far as that
EXPLORATION = 0.02  # the share of moves made at random, so that it also knows odd positions


class Notes(NamedTuple):
    """On the position after each move. The four places after the latest are for comparing moves."""

    facts: np.ndarray
    hidden: np.ndarray
    chances: np.ndarray
    sharpness: np.ndarray
    best: np.ndarray  # the chances after the best move
    explored: np.ndarray


@njit(cache=True)
def new_notes() -> Notes:
    return Notes(
        np.empty((MOST_MOVES + 4, 4, MOST_FACTS + 1), np.int16),
        np.empty((MOST_MOVES + 4, 4, HIDDEN), np.float32),
        np.empty((MOST_MOVES + 4, 4), np.float32),
        np.ones(MOST_MOVES + 4, np.float32),
        np.empty((MOST_MOVES, 4), np.float32),
        np.empty(MOST_MOVES, np.bool_),
    )


@njit(cache=True, inline="always")
def keep(notes: Notes, move: int, top: int, chosen: int) -> None:
    """Keeps the one chosen of the moves that were compared."""
    notes.explored[move] = chosen != top
    notes.sharpness[move] = notes.sharpness[move + chosen]
    for color in range(4):
        notes.best[move, color] = notes.chances[move + top, color]
        notes.chances[move, color] = notes.chances[move + chosen, color]
    if chosen:
        copy(notes.facts[move + chosen], notes.facts[move])
        copy(notes.hidden[move + chosen], notes.hidden[move])


@njit(cache=True, fastmath=True)
def learn_from(
    weights: np.ndarray,
    notes: Notes,
    moves: int,
    seated: np.ndarray,
    result: np.ndarray,
    decay: float,
    gradient: np.ndarray,
) -> float:
    """Adds a game's gradient, and returns the sum of its estimates' squared errors."""
    facts, hidden, chances, sharpness, best, explored = notes
    signal, target, squares = np.empty(HIDDEN, np.float32), result.copy(), 0.0
    for step in range(moves - 1, -1, -1):
        for color in range(4):
            if seated[color]:
                error = chances[step, color] - target[color]
                slope = error * sharpness[step]
                backward(weights, facts[step, color], hidden[step, color], slope, gradient, signal)
                squares += error * error
                # What followed a random move says nothing of the position before it.
                kept = 0.0 if explored[step] else decay
                target[color] = kept * target[color] + (1 - kept) * best[step, color]
    return squares


@njit(cache=True, inline="always")
def copy(source: np.ndarray, into: np.ndarray) -> None:
    """Numba's slice assignment checks for overlap, and is many times slower."""
    for row in range(source.shape[0]):
        for column in range(source.shape[1]):
            into[row, column] = source[row, column]
