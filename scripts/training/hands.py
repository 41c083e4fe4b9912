"""The hands that the dice can bring, and the states that each can lead to."""

import numpy as np
from numba import njit

from scripts.training import board
from scripts.training.board import NOWHERE, PLAYING, SIXES, SIZE, TRIES, Terms

MOST_WAYS = 512  # to play a hand or a part of it, which three dice and four pieces stay within
# A state within a hand has two more fields: a bit for each die in hand, and whether a roll is owed.
DICE, IS_OWED = SIZE, SIZE + 1


@njit(cache=True)
def hands_of(terms: Terms) -> list[tuple[int, tuple[int, int, int]]]:
    """Each with its share of the throws, as a whole number. A 0 is no die."""
    if terms.stacks_sixes:
        hands = [(36, (face, 0, 0)) for face in range(1, 6)]
        hands += [(6, (6, face, 0)) for face in range(1, 6)]
        return hands + [(1, (6, 6, face)) for face in range(1, 7)]
    if terms.dice_a_roll == 2:
        return [(1 + (a != b), (a, b, 0)) for a in range(1, 7) for b in range(a, 7)]
    return [(1, (face, 0, 0)) for face in range(1, 7)]


@njit(cache=True)
def new_room() -> tuple[np.ndarray, np.ndarray]:
    """For `outcomes`: its `after` and its `work`."""
    return np.empty((MOST_WAYS, SIZE), np.int16), np.empty((MOST_WAYS, IS_OWED + 1), np.int16)


@njit(cache=True)
def outcomes(
    terms: Terms, state: np.ndarray, hand: tuple[int, int, int], after: np.ndarray, work: np.ndarray
) -> int:
    """Fills in the different states that the hand can lead to, and counts them."""
    is_six = hand[0] == 6 and not terms.stacks_sixes
    is_void = hand[2] == 6 or (is_six and state[SIXES] == 2 and terms.three_sixes_forfeit)
    if is_void:
        copy(state, after[0])
        board.end_hand(terms, after[0], is_six, False)
        return 1
    whole = (hand[0] > 0) | (hand[1] > 0) << 1 | (hand[2] > 0) << 2
    copy(state, work[0])
    work[0, DICE], work[0, IS_OWED] = whole, is_six
    number, found, count = 0, 1, 0
    while number < found:
        now, dice, is_owed, known = (
            work[number, :SIZE],
            work[number, DICE],
            work[number, IS_OWED],
            found,
        )
        has_finished = now[PLAYING] != state[PLAYING]
        for place in range(0 if has_finished else 3):
            is_repeat = place > 0 and hand[place] == hand[place - 1] and board.has(dice, place - 1)
            if not board.has(dice, place) or is_repeat:
                continue
            for piece in range(4):
                target = _target_of(terms, now, piece, hand[place])
                if target != NOWHERE:
                    copy(now, work[found])
                    work[found, IS_OWED] = is_owed | board.move(terms, work[found], piece, target)
                    work[found, DICE] = dice ^ 1 << place
                    found += 1
        if found == known:
            end, again = after[count], is_owed == 1
            copy(now, end)
            if dice == whole:  # nothing could be played
                end[TRIES] = max(end[TRIES] - 1, 0)
                again = end[TRIES] > 0 or (is_six and terms.unplayable_six_rolls_again)
            board.end_hand(terms, end, is_six, again and not has_finished)
            if _is_new(after, count):
                count += 1
        number += 1
    return count


@njit(cache=True, inline="always")
def copy(source: np.ndarray, into: np.ndarray) -> None:
    """Numba's slice assignment checks for overlap, and is many times slower."""
    for index in range(len(source)):
        into[index] = source[index]


@njit(cache=True, inline="always")
def _target_of(terms: Terms, state: np.ndarray, piece: int, die: int) -> int:
    """Of pieces on one spot, only the first moves."""
    first, twins = 4 * board.mover(state), 0
    for earlier in range(piece):
        twins += state[first + earlier] == state[first + piece]
    return NOWHERE if twins else board.target_of(terms, state, piece, die)


@njit(cache=True)
def _is_new(states: np.ndarray, last: int) -> bool:
    for earlier in range(last):
        same = 0
        while same < SIZE and states[earlier, same] == states[last, same]:
            same += 1
        if same == SIZE:
            return False
    return True
