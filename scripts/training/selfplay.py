"""The network against itself, on the compiled board of `standard` and `beads`."""

import numpy as np
from numba import njit

from scripts.training.board import Terms, move, target_of
from scripts.training.inputs import Inputs
from scripts.training.learning import (
    EXPLORATION,
    MOST_MOVES,
    Notes,
    copy,
    keep,
    learn_from,
    new_notes,
)
from scripts.training.network import forward


@njit(cache=True)
def new_game(terms: Terms) -> tuple[np.ndarray, np.ndarray]:
    """A position, and which colours are seated."""
    seated = np.ones(4, np.bool_)
    draw = np.random.random()
    if draw < 0.17:
        seated[1] = seated[3] = False
    elif draw < 0.20:
        seated[2] = seated[3] = False
    elif draw < 0.28:
        seated[3] = False
    position = np.full((4, 4), -1, np.int8)
    if np.random.random() < 0.1:  # a game of fewer pieces is one with the rest at home
        position[:, np.random.randint(1, 4) :] = terms.home
    return position, seated


@njit(cache=True, inline="always")
def next_color(seated: np.ndarray, color: int) -> int:
    color = (color + 1) & 3
    while not seated[color]:
        color = (color + 1) & 3
    return color


@njit(cache=True, inline="always")
def fill_waits(seated: np.ndarray, to_roll: int, waits: np.ndarray) -> None:
    wait = 0
    for step in range(4):
        color = (to_roll + step) & 3
        waits[color] = wait if seated[color] else -1
        wait += seated[color]


@njit(cache=True, fastmath=True, nogil=True)
def learn(
    weights: np.ndarray,
    inputs: Inputs,
    terms: Terms,
    seed: int,
    games: int,
    decay: float,
    gradient: np.ndarray,
) -> float:
    """Plays games and adds up their gradient. Returns the mean squared error of its estimates."""
    np.random.seed(seed)
    notes, squares, count = new_notes(), 0.0, 0
    for _ in range(games):
        position, seated = new_game(terms)
        moves, winner = _play(weights, inputs, terms, position, seated, notes)
        result = notes.chances[moves - 1].copy()
        if winner >= 0:
            result[:] = 0
            result[winner] = 1
        squares += learn_from(weights, notes, moves, seated, result, decay, gradient)
        count += moves
    return squares / count


@njit(cache=True, fastmath=True)
def _play(
    weights: np.ndarray,
    inputs: Inputs,
    terms: Terms,
    position: np.ndarray,
    seated: np.ndarray,
    notes: Notes,
) -> tuple[int, int]:
    """Notes the position after each move but the last. Returns their number, and the winner."""
    facts, hidden, chances = notes.facts, notes.hidden, notes.chances
    after, again, waits = np.empty((4, 4, 4), np.int8), np.empty(4, np.bool_), np.empty(4, np.int8)
    color, sixes, moves = next_color(seated, np.random.randint(4)), 0, 0
    while moves < MOST_MOVES:
        die = np.random.randint(1, 7)
        sixes = sixes + 1 if die == 6 else 0
        choices = top = 0
        for piece in range(4 if sixes < 3 else 0):
            target = target_of(terms, position, color, piece, die)
            if target < 0 or _has_twin(position, color, piece):
                continue
            copy(position, after[choices])
            again[choices] = move(terms, after[choices], color, piece, target, die)
            if target == terms.home and after[choices, color].min() == terms.home:
                return moves, color
            fill_waits(seated, color if again[choices] else next_color(seated, color), waits)
            at = moves + choices
            kept_sixes = sixes if again[choices] else 0
            forward(
                weights,
                inputs,
                after[choices],
                waits,
                kept_sixes,
                facts[at],
                hidden[at],
                chances[at],
            )
            if chances[at, color] > chances[moves + top, color]:
                top = choices
            choices += 1
        chosen = -1
        if choices:
            chosen = np.random.randint(choices) if np.random.random() < EXPLORATION else top
            keep(notes, moves, top, chosen)
            copy(after[chosen], position)
            moves += 1
        if chosen < 0 or not again[chosen]:
            color, sixes = next_color(seated, color), 0
    return moves, -1


@njit(cache=True, inline="always")
def _has_twin(position: np.ndarray, color: int, piece: int) -> bool:
    twins = 0
    for earlier in range(piece):
        twins += position[color, earlier] == position[color, piece]
    return twins > 0
