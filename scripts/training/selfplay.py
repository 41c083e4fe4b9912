"""The network against itself."""

from typing import NamedTuple

import numpy as np
from numba import njit

from ludo.bots.hard.house_rules import rows_of
from ludo.engine.match import Match
from scripts.training import board
from scripts.training.board import SIZE, Terms
from scripts.training.hands import MOST_WAYS, copy, hands_of, new_room, outcomes
from scripts.training.inputs import Inputs, inputs_for
from scripts.training.network import forward, new_pass

MOST_ROLLS = 2000  # a longer game is cut off; each further arm allows as many again


class Played(NamedTuple):
    """A game, by hand."""

    states: np.ndarray
    chances: np.ndarray
    errors: np.ndarray  # the chances, less their mean over all the hands when each is played best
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
    arms, most_rolls = terms.arms, MOST_ROLLS * (terms.arms - 3)
    states, slipped = np.empty((most_rolls + 1, SIZE), np.int16), np.zeros(most_rolls, np.bool_)
    chances, errors = (
        np.empty((most_rolls + 1, arms), np.float32),
        np.empty((most_rolls, arms), np.float32),
    )
    (after, work), judged = new_room(), np.empty((MOST_WAYS, arms), np.float32)
    ended, seen, hands = np.empty(MOST_WAYS, np.bool_), new_pass(arms), hands_of(terms)
    throws = sum([share for share, _ in hands])
    states[0] = start
    forward(weights, inputs, terms, house_rules, start, seen, chances[0])
    roll, is_over = 0, False
    while roll < most_rolls and not is_over:
        state, thrown = states[roll], np.random.randint(0, throws)
        color = board.mover(state)
        copy(chances[roll], errors[roll])
        for share, hand in hands:
            count, best = outcomes(terms, state, hand, after, work), 0
            for n in range(count):
                ended[n] = board.is_over(terms, state, after[n], judged[n])
                if not ended[n]:
                    forward(weights, inputs, terms, house_rules, after[n], seen, judged[n])
                best = n if judged[n, color] > judged[best, color] else best
            for player in range(arms):
                errors[roll, player] -= judged[best, player] * share / throws
            thrown -= share
            if -share <= thrown < 0:
                chosen = np.random.randint(count) if np.random.random() < slips[color] else best
                slipped[roll], is_over = chosen != best, ended[chosen]
                copy(after[chosen], states[roll + 1])
                copy(judged[chosen], chances[roll + 1])
        roll += 1
    return Played(states[:roll], chances[: roll + 1], errors[:roll], slipped[:roll])
