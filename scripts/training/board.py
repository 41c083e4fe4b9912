"""The rules again, for Numba, which cannot compile the engine. A test holds the two equal.

A state is a game with an empty hand, as one array: each colour's four pieces, and the fields below.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from ludo.engine.board import LAP, STAR_BEFORE_START, YARD
from ludo.engine.color import COLORS
from ludo.engine.match import Match
from ludo.engine.rules import Blocks, Overshoot, Rules

# PLAYING and OPEN have a bit for each colour. ROUNDS is how many follow the one in progress.
SEAT, SIXES, TRIES, PLAYING, OPEN, FIRST, ROUNDS, SIZE = range(4 * len(COLORS), 4 * len(COLORS) + 8)
NOWHERE = -3


class Terms(NamedTuple):
    arms: int
    side: int  # from one start square to the next
    track: int
    home: int
    safe: int  # a bit for each square of a side
    entry_rolls: int  # a bit for each face
    yard_tries: int
    pieces: int
    spare_pieces: int
    captured_to: int
    dice_a_roll: int
    stacks_sixes: bool
    has_limit: bool
    has_blocks: bool
    has_barriers: bool
    bounces: bool
    own_pieces_share: bool
    capture_bonus: bool
    home_bonus: bool
    three_sixes_forfeit: bool
    unplayable_six_rolls_again: bool
    teams: bool
    partner_plays_on: bool


def terms_of(rules: Rules) -> Terms:
    board = rules.board
    worked_out = {
        "side": (side := board.track_length // board.arms),
        "track": board.track_length,
        "home": board.home,
        "safe": rules.safe_squares * (1 | 1 << side - STAR_BEFORE_START),
        "entry_rolls": sum(1 << face for face in rules.entry_rolls),
        "captured_to": rules.progress_when_captured,
        "has_limit": rules.rounds > 0,
        "has_blocks": rules.blocks != Blocks.NONE,
        "has_barriers": rules.blocks == Blocks.BARRIER,
        "bounces": rules.overshoot == Overshoot.BOUNCE,
    }
    return Terms(**{name: getattr(rules, name, 0) for name in Terms._fields} | worked_out)


def state_of(match: Match) -> np.ndarray:
    """A piece that is not in the game stands at home."""
    rules, turn, state = match.rules, match.current_turn, np.zeros(SIZE, np.int16)
    for color, pieces in zip(rules.board.colors, match.position, strict=False):
        state[4 * color.arm :][:4] = (*pieces, *[rules.board.home] * 4)[:4]
        state[PLAYING] |= match.is_playing(color) << color.arm
        state[OPEN] |= match.is_home_open(color) << color.arm
    state[SEAT] = (match.round.seat if match.round else turn.color).arm
    state[SIXES], state[TRIES] = turn.sixes, turn.tries
    if match.round and rules.rounds:
        state[FIRST], state[ROUNDS] = match.round.first.arm, rules.rounds - match.round.number
    return state


@njit(cache=True, inline="always")
def has(bits: int, number: int) -> bool:
    return bits >> int(number) & 1 == 1


@njit(cache=True, inline="always")
def mover(state: np.ndarray) -> int:
    """A seat that has finished and still has turns gives them to its partner."""
    return state[SEAT] if has(state[PLAYING], state[SEAT]) else state[SEAT] ^ 2


@njit(cache=True, inline="always")
def has_turns(terms: Terms, state: np.ndarray, seat: int) -> bool:
    return terms.partner_plays_on or has(state[PLAYING], seat)


@njit(cache=True, inline="always")
def count_at(state: np.ndarray, color: int, progress: int) -> int:
    count = 0
    for piece in range(4 * color, 4 * color + 4):
        count += state[piece] == progress
    return count


@njit(cache=True, inline="always")
def is_on_track(terms: Terms, progress: int) -> bool:
    return progress != YARD and progress <= terms.track - 2


@njit(cache=True, inline="always")
def is_on_safe_square(terms: Terms, progress: int) -> bool:
    """Every colour has its safe squares at the same progress."""
    return 0 <= progress <= terms.track - 2 and has(terms.safe, progress % terms.side)


@njit(cache=True)
def score(terms: Terms, state: np.ndarray, color: int) -> int:
    total = 0
    for piece in range(4 * color, 4 * color + terms.pieces):
        at = state[piece]
        total += terms.track - 1 if at == LAP else 2 * at if at == terms.home else max(at, 0)
    return total


@njit(cache=True)
def target_of(terms: Terms, state: np.ndarray, piece: int, die: int) -> int:
    """Where the die takes one of the mover's pieces, or NOWHERE."""
    color = mover(state)
    origin, laps = np.int64(state[4 * color + piece]), not has(state[OPEN], color)
    if origin == terms.home:
        return NOWHERE
    if origin == YARD and not has(terms.entry_rolls, die):
        return NOWHERE
    target = origin
    for step in range(1, 2 if origin == YARD else die + 1):
        target = max(origin, -1) + step
        if laps and target > terms.track - 2:
            target = LAP if target == terms.track - 1 else target - terms.track
        if terms.has_barriers and _is_block(terms, state, color, target):
            return NOWHERE
    if target > terms.home:
        target = 2 * terms.home - target
        if not terms.bounces or is_on_track(terms, target):
            return NOWHERE
    if terms.has_blocks and _is_block(terms, state, color, target):
        return NOWHERE
    if terms.own_pieces_share or target in (origin, terms.home):
        return target
    own = count_at(state, color, target)
    if terms.teams and is_on_track(terms, target):
        own += count_at(state, color ^ 2, _seen_by(terms, color ^ 2, color, target))
    return NOWHERE if own else target


@njit(cache=True)
def move(terms: Terms, state: np.ndarray, piece: int, target: int) -> bool:
    """Returns whether the move earns a roll. The turn stays with its seat."""
    color, captures = mover(state), False
    state[4 * color + piece], state[TRIES] = target, 0
    for rival in range(terms.arms):
        there = _exposed_at(terms, rival, color, target)
        for other in range(4 * rival, 4 * rival + 4):
            if state[other] == there:
                state[other], captures = terms.captured_to, True
    if captures:
        state[OPEN] |= 1 << color | terms.teams << (color ^ 2)
    if count_at(state, color, terms.home) >= 4 - terms.spare_pieces:
        state[PLAYING] ^= 1 << color
        for left in range(4 * color, 4 * color + 4):
            state[left] = terms.home if state[left] == terms.home else YARD
    return terms.home_bonus if target == terms.home else captures & terms.capture_bonus


@njit(cache=True)
def is_over(terms: Terms, before: np.ndarray, state: np.ndarray, shares: np.ndarray) -> bool:
    """If one hand from `before` has ended the game, fills in each colour's share of the win."""
    finisher = before[PLAYING] ^ state[PLAYING]
    is_won = finisher != 0 and not (terms.teams and has(state[PLAYING], mover(before) ^ 2))
    if not is_won and state[ROUNDS] >= 0:
        return False
    for color in range(terms.arms):
        if is_won:
            shares[color] = has(finisher, color) or (terms.teams and has(finisher, color ^ 2))
        elif terms.teams:
            shares[color] = score(terms, state, color) + score(terms, state, color ^ 2)
        else:
            shares[color] = score(terms, state, color) if has(state[PLAYING], color) else -1
    top = shares.max()
    for color in range(terms.arms):
        shares[color] = shares[color] == top
    shares /= shares.sum() / (1 + terms.teams)
    return True


@njit(cache=True, inline="always")
def end_hand(terms: Terms, state: np.ndarray, is_six: bool, again: bool) -> None:
    state[SIXES] = state[SIXES] + 1 if again and is_six else 0
    if again:
        return
    for _ in range(terms.arms):
        state[SEAT] = (state[SEAT] + 1) % terms.arms
        state[ROUNDS] -= terms.has_limit and state[SEAT] == state[FIRST]
        if has_turns(terms, state, state[SEAT]):
            break
    waiting = count_at(state, mover(state), YARD) + count_at(state, mover(state), terms.home)
    state[TRIES] = terms.yard_tries if terms.yard_tries > 1 and waiting == 4 else 0


@njit(cache=True, inline="always")
def _seen_by(terms: Terms, other: int, color: int, progress: int) -> int:
    """The other colour's progress on the same square of the track."""
    there = (max(progress, -1) + (color - other) * terms.side) % terms.track
    return LAP if there == terms.track - 1 else there


@njit(cache=True, inline="always")
def _exposed_at(terms: Terms, other: int, color: int, target: int) -> int:
    """Where the other colour's pieces are, if landing on `target` would capture them."""
    is_rival = other != color and not (terms.teams and other == color ^ 2)
    if not is_rival or not is_on_track(terms, target) or is_on_safe_square(terms, target):
        return NOWHERE
    return _seen_by(terms, other, color, target)


@njit(cache=True)
def _is_block(terms: Terms, state: np.ndarray, color: int, progress: int) -> bool:
    most = 0
    for other in range(terms.arms):
        most = max(most, count_at(state, other, _exposed_at(terms, other, color, progress)))
    return most > 1
