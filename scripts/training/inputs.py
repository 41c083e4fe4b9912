"""What the network sees of one player: a set of facts, each of which is a row of its first layer.

The facts are laid out in tables, which are saved with the weights, so play and training agree.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo.engine.board import YARD
from ludo.engine.color import COLORS, Color
from ludo.engine.rules import Preset, Rules

NOTHING = 0  # the row for no fact, which stays zero
FACTS_A_PAIR = 3
GAPS = (0, 2, 5, 6, 9, 12, 18, 26)  # the longest distance of each class
NEAR = 12  # within this, it matters who rolls first

Table = NDArray[np.int16]


class Inputs(NamedTuple):
    """Pieces are indexed by progress + 1."""

    own: Table  # [piece]
    pair: Table  # [quarter turns to the other's colour, other rolls first, piece, other, fact]
    turn: Table  # [players, turns until this one rolls, its sixes so far]
    rows: int


@cache
def inputs_for(preset: Preset) -> Inputs:
    rules = Rules.resolve(preset)
    places = range(YARD, rules.board.home + 1)
    rows: dict[Hashable, int] = {None: NOTHING}

    def row(fact: Hashable) -> int:
        return rows.setdefault(fact, len(rows))

    own = np.array([row(("at", progress)) for progress in places], np.int16)
    turn = np.zeros((5, 4, 3), np.int16)
    for players, wait, sixes in product(range(2, 5), range(4), range(3)):
        turn[players, wait, sixes] = row(("turn", players, wait, 0 if wait else sixes))
    pair = np.zeros((4, 2, len(places), len(places), FACTS_A_PAIR), np.int16)
    for color, first, mine, theirs in product(COLORS, (0, 1), places[1:-1], places[:-1]):
        for slot, fact in enumerate(_facts(rules, mine, color, theirs, bool(first))):
            pair[color.quarter, first, mine + 1, theirs + 1, slot] = row(fact)
    return Inputs(own, pair, turn, len(rows))


def _facts(rules: Rules, mine: int, color: Color, theirs: int, first: bool) -> Iterator[Hashable]:
    """About a red piece, and another piece of `color`."""
    board = rules.board
    safe = mine <= board.last_track and rules.is_safe(mine)
    where = ("safe", mine) if safe else ("open", min(mine, board.last_track + 4) // 4)
    if color is Color.RED:
        if theirs != YARD and 0 <= (gap := theirs - mine) <= NEAR:
            yield "led", where, bisect_left(GAPS, gap)
        return
    if mine > board.last_track or theirs > board.last_track:
        return

    # How far the other piece would have come, on reaching this one's square.
    meeting = board.progress(color, mine)
    if theirs == YARD:
        if meeting is not None and meeting <= NEAR:
            yield "past their start", where, (meeting + 5) // 6, first
        elif 0 < (to_go := board.starts[color] - mine) <= NEAR:
            yield "near their start", where, (to_go + 5) // 6
        return

    square = (board.starts[color] + theirs) % board.track_length
    they_are_safe = rules.is_safe(square)
    if meeting is not None and (gap := meeting - theirs) >= 0:
        near = gap <= NEAR
        yield "chased", where, bisect_left(GAPS, gap), near and first, near and they_are_safe
    if mine < square <= board.last_track:
        gap = square - mine
        near = gap <= NEAR
        yield "chasing", theirs // 6, they_are_safe, bisect_left(GAPS, gap), near and first
        if gap <= 18:
            yield "following", where, bisect_left(GAPS, gap), they_are_safe
