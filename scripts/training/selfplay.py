"""One game of the network against itself, and what TD(λ) learns from it."""

import numpy as np
from numba import njit

from scripts.training.board import Terms, move, target_of
from scripts.training.inputs import Inputs
from scripts.training.network import HIDDEN, MOST_FACTS, backward, forward

MOST_MOVES = 1500  # a longer game is learned from as far as that
EXPLORATION = 0.02  # the share of moves made at random, so that it also knows odd positions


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
    # By move. The last four places are for the moves being compared.
    facts = np.empty((MOST_MOVES + 4, 4, MOST_FACTS + 1), np.int16)
    hidden = np.empty((MOST_MOVES + 4, 4, HIDDEN), np.float32)
    chances = np.empty((MOST_MOVES + 4, 4), np.float32)
    best = np.empty((MOST_MOVES, 4), np.float32)  # the chances after the best move
    explored = np.empty(MOST_MOVES, np.bool_)
    signal = np.empty(HIDDEN, np.float32)
    squares, count = 0.0, 0
    for _ in range(games):
        position, seated = new_game(terms)
        moves, winner = _play(
            weights, inputs, terms, position, seated, facts, hidden, chances, best, explored
        )
        target = chances[moves - 1].copy()
        if winner >= 0:
            target[:] = 0
            target[winner] = 1
        for step in range(moves - 1, -1, -1):
            for color in range(4):
                if seated[color]:
                    error = chances[step, color] - target[color]
                    backward(
                        weights, facts[step, color], hidden[step, color], error, gradient, signal
                    )
                    squares += error * error
                    # What followed a random move says nothing of the position before it.
                    kept = 0.0 if explored[step] else decay
                    target[color] = kept * target[color] + (1 - kept) * best[step, color]
        count += moves
    return squares / count


@njit(cache=True, fastmath=True)
def _play(
    weights: np.ndarray,
    inputs: Inputs,
    terms: Terms,
    position: np.ndarray,
    seated: np.ndarray,
    facts: np.ndarray,
    hidden: np.ndarray,
    chances: np.ndarray,
    best: np.ndarray,
    explored: np.ndarray,
) -> tuple[int, int]:
    """Notes the position after each move but the last. Returns their number, and the winner."""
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
            _copy(position, after[choices])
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
            explored[moves] = chosen != top
            for other in range(4):
                best[moves, other] = chances[moves + top, other]
                chances[moves, other] = chances[moves + chosen, other]
            if chosen:
                _copy(facts[moves + chosen], facts[moves])
                _copy(hidden[moves + chosen], hidden[moves])
            _copy(after[chosen], position)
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


@njit(cache=True, inline="always")
def _copy(source: np.ndarray, copy: np.ndarray) -> None:
    """Numba's slice assignment checks for overlap, and is many times slower."""
    for row in range(source.shape[0]):
        for column in range(source.shape[1]):
            copy[row, column] = source[row, column]
