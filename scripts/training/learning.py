"""TD(λ), on errors that the dice have been averaged out of, and Adam."""

import numpy as np
from numba import njit

from scripts.training.board import Terms
from scripts.training.inputs import Inputs
from scripts.training.network import backward, forward, new_pass
from scripts.training.selfplay import Played

FLOOR = 0.001  # keeps a rare fact from leaping on little evidence


@njit(cache=True)
def add_gradient(
    weights: np.ndarray,
    inputs: Inputs,
    terms: Terms,
    house_rules: np.ndarray,
    game: Played,
    decay: float,
    gradient: np.ndarray,
) -> None:
    seen = new_pass(terms.arms)
    chances, errors = np.empty(terms.arms, np.float32), np.zeros(terms.arms, np.float32)
    for roll in range(len(game.states) - 1, -1, -1):
        # What followed a random move says nothing of the position before it.
        kept = 0.0 if game.slipped[roll] else decay
        for color in range(terms.arms):
            errors[color] = game.errors[roll, color] + kept * errors[color]
        forward(weights, inputs, terms, house_rules, game.states[roll], seen, chances)
        backward(weights, inputs.rows, seen, errors, gradient)


@njit(cache=True, fastmath=True, error_model="numpy")
def descend(
    weights: np.ndarray,
    gradient: np.ndarray,
    mean: np.ndarray,
    spread: np.ndarray,
    rate: float,
    step: int,
) -> None:
    """One step of Adam, which uses up the gradient."""
    real = np.float32
    warmth = real(1 / (1 - 0.998**step))
    for row in range(weights.shape[0]):
        for unit in range(weights.shape[1]):
            slope = gradient[row, unit] + real(1e-15)  # keeps the means from slow subnormal numbers
            mean[row, unit] += real(0.1) * (slope - mean[row, unit])
            spread[row, unit] += real(0.002) * (slope * slope - spread[row, unit])
            size = np.sqrt(spread[row, unit] * warmth) + real(FLOOR)
            weights[row, unit] -= real(rate) * mean[row, unit] / size
            gradient[row, unit] = 0
