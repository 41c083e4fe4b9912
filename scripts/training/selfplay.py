"""The network against itself."""

from typing import NamedTuple

import numpy as np
from numba import njit

from ludo.bots.hard.house_rules import rows_of
from ludo.engine.match import Match
from scripts.training import board
from scripts.training.board import NOWHERE, SIZE, Terms
from scripts.training.inputs import Inputs, inputs_for
from scripts.training.network import forward, new_pass

MOST_ROLLS = 2000  # a longer game is cut off


class Played(NamedTuple):
    """A game, by roll."""

    states: np.ndarray
    chances: np.ndarray
    errors: np.ndarray  # the chances, less their mean over the six rolls when each is played best
    slipped: np.ndarray  # whether a move other than the best was then made


def setting_of(match: Match) -> tuple[tuple[Inputs, Terms, np.ndarray], np.ndarray]:
    """What the compiled functions need to know of its rules, and its state."""
    rules = match.rules
    house_rules = np.array(rows_of(rules), np.int16)
    return (inputs_for(rules.board), board.terms_of(rules), house_rules), board.state_of(match)


@njit(cache=True)
def play(
    weights: np.ndarray,
    inputs: Inputs,
    terms: Terms,
    house_rules: np.ndarray,
    start: np.ndarray,
    slips: np.ndarray,
    seed: int,
) -> Played:
    """`slips` is the share of each colour's moves that it makes at random."""
    np.random.seed(seed)
    states, slipped = np.empty((MOST_ROLLS + 1, SIZE), np.int16), np.zeros(MOST_ROLLS, np.bool_)
    chances, errors = (
        np.empty((MOST_ROLLS + 1, 4), np.float32),
        np.empty((MOST_ROLLS, 4), np.float32),
    )
    after, judged = np.empty((4, SIZE), np.int16), np.empty((4, 4), np.float32)
    ended, seen = np.empty(4, np.bool_), new_pass()
    states[0] = start
    forward(weights, inputs, terms, house_rules, start, seen, chances[0])
    roll, is_over = 0, False
    while roll < MOST_ROLLS and not is_over:
        state, rolled = states[roll], np.random.randint(1, 7)
        color = board.mover(state)
        _copy(chances[roll], errors[roll])
        for die in range(1, 7):
            count, best = outcomes(terms, state, die, after), 0
            for n in range(count):
                ended[n] = board.is_over(terms, state, after[n], judged[n])
                if not ended[n]:
                    forward(weights, inputs, terms, house_rules, after[n], seen, judged[n])
                best = n if judged[n, color] > judged[best, color] else best
            for player in range(4):
                errors[roll, player] -= judged[best, player] / 6
            if die == rolled:
                chosen = np.random.randint(count) if np.random.random() < slips[color] else best
                slipped[roll], is_over = chosen != best, ended[chosen]
                _copy(after[chosen], states[roll + 1])
                _copy(judged[chosen], chances[roll + 1])
        roll += 1
    return Played(states[:roll], chances[: roll + 1], errors[:roll], slipped[:roll])


@njit(cache=True)
def outcomes(terms: Terms, state: np.ndarray, die: int, after: np.ndarray) -> int:
    """Fills in the different states that the die can lead to, and counts them."""
    count, first = 0, 4 * board.mover(state)
    for piece in range(4):
        twins = 0
        for earlier in range(piece):
            twins += state[first + earlier] == state[first + piece]
        target = NOWHERE if twins else board.target_of(terms, state, piece, die)
        if target != NOWHERE:
            _copy(state, after[count])
            board.move(terms, after[count], piece, target, die)
            count += 1
    if not count:
        _copy(state, after[0])
        board.pass_roll(terms, after[0], die)
    return max(count, 1)


@njit(cache=True, inline="always")
def _copy(source: np.ndarray, into: np.ndarray) -> None:
    """Numba's slice assignment checks for overlap, and is many times slower."""
    for index in range(len(source)):
        into[index] = source[index]
