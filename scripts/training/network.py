"""The network's forward and backward passes. `ludo.bots.hard.network` is the same forward pass."""

import numpy as np
from numba import njit

from scripts.training.inputs import FACTS_A_PAIR, NOTHING, Inputs

HIDDEN = 64
MOST_FACTS = 5 + 4 * 16 * FACTS_A_PAIR
# Weights are one array: a row for each fact, and last the output layer. The first hidden unit has
# no activation, which gives each fact a direct effect.


@njit(cache=True, fastmath=True, inline="always")
def gather(
    inputs: Inputs,
    position: np.ndarray,
    waits: np.ndarray,
    moment: int,
    color: int,
    facts: np.ndarray,
) -> int:
    """Fills in a player's facts and counts them. `waits` is -1 for a colour with no seat."""
    players = max(max(waits[0], waits[1]), max(waits[2], waits[3])) + 1
    facts[0] = inputs.turn[players, waits[color], moment]
    count = 1
    for piece in range(4):
        mine = position[color, piece] + 1
        facts[count] = inputs.own[mine]
        count += 1
        if mine == 0 or mine == len(inputs.own) - 1:
            continue
        for other in range(4):
            if waits[other] < 0:
                continue
            quarters, first = (other - color) & 3, int(waits[other] < waits[color])
            for theirs in range(4):
                if other == color and theirs == piece:
                    continue
                for slot in range(FACTS_A_PAIR):
                    fact = inputs.pair[quarters, first, mine, position[other, theirs] + 1, slot]
                    facts[count] = fact
                    count += fact != NOTHING
    return count


@njit(cache=True, fastmath=True)
def forward(
    weights: np.ndarray,
    inputs: Inputs,
    position: np.ndarray,
    waits: np.ndarray,
    moment: int,
    facts: np.ndarray,
    hidden: np.ndarray,
    chances: np.ndarray,
) -> None:
    """Fills in each colour's chance to win, and what `backward` needs."""
    output, total = len(weights) - 1, np.float32(0)
    for color in range(4):
        chances[color] = 0
        if waits[color] < 0:
            continue
        count = gather(inputs, position, waits, moment, color, facts[color])
        facts[color, count] = NOTHING
        for unit in range(HIDDEN):
            hidden[color, unit] = 0
        for index in range(count):
            row = facts[color, index]
            for unit in range(HIDDEN):
                hidden[color, unit] += weights[row, unit]
        score = min(hidden[color, 0], np.float32(0)) * weights[output, 0]
        for unit in range(HIDDEN):
            score += max(hidden[color, unit], np.float32(0)) * weights[output, unit]
        chances[color] = np.exp(min(max(score, np.float32(-60)), np.float32(60)))
        total += chances[color]
    for color in range(4):
        chances[color] /= total


@njit(cache=True, fastmath=True)
def backward(
    weights: np.ndarray,
    facts: np.ndarray,
    hidden: np.ndarray,
    error: float,
    gradient: np.ndarray,
    signal: np.ndarray,
) -> None:
    """Adds one player's part to the gradient of the cross-entropy."""
    output, slope = len(weights) - 1, np.float32(error)
    for unit in range(HIDDEN):
        active = np.float32((hidden[unit] > 0) | (unit == 0))
        gradient[output, unit] += slope * active * hidden[unit]
        signal[unit] = slope * active * weights[output, unit]
    for row in facts:
        if row == NOTHING:
            break
        for unit in range(HIDDEN):
            gradient[row, unit] += signal[unit]
