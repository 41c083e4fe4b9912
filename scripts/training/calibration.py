"""Self-play with no random moves, to compare win chances with what then happens.

It is compiled, since the engine would need hours to bring the noise well under a point.
"""

import numpy as np
from numba import njit

from scripts.training.board import Terms, move, target_of
from scripts.training.inputs import Inputs
from scripts.training.network import HIDDEN, MOST_FACTS, forward
from scripts.training.selfplay import fill_waits, next_color


@njit
def tally(
    weights: np.ndarray, inputs: Inputs, terms: Terms, start: np.ndarray, seats: int, seed: int
) -> np.ndarray:
    """One game, by tenth: how many chances fell in it, their sum, and how many came true."""
    np.random.seed(seed)
    seated = np.array([True, seats > 2, True, seats > 3])
    facts, hidden = np.empty((4, MOST_FACTS + 1), np.int16), np.empty((4, HIDDEN), np.float32)
    waits, chances = np.empty(4, np.int8), np.empty((4, 4), np.float32)
    counts, sums = np.zeros((4, 10)), np.zeros(10)
    position, color, sixes = start, 0, 0
    while True:
        die = np.random.randint(1, 7)
        sixes = sixes + 1 if die == 6 else 0
        before, best, keeps_turn = position, -1, False
        for piece in range(4 if sixes < 3 else 0):
            target = target_of(terms, before, color, piece, die)
            if target < 0:
                continue
            after = before.copy()
            again = move(terms, after, color, piece, target, die)
            if after[color].min() == terms.home:
                return np.stack((counts.sum(axis=0), sums, counts[color]))
            fill_waits(seated, color if again else next_color(seated, color), waits)
            forward(weights, inputs, after, waits, sixes * again, facts, hidden, chances[piece])
            if best < 0 or chances[piece, color] > chances[best, color]:
                position, best, keeps_turn = after, piece, again
        for player in range(4):
            if best >= 0 and seated[player]:
                tenth = min(int(chances[best, player] * 10), 9)
                counts[player, tenth] += 1
                sums[tenth] += chances[best, player]
        if not keeps_turn:
            color, sixes = next_color(seated, color), 0
