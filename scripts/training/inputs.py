"""What the network sees of one player: a set of facts, each of which is a row of its first layer.

The facts are laid out in tables, which are saved beside the weights, so play and training agree.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludo.bots.hard.house_rules import HOUSE_RULES
from ludo.bots.hard.view import Spot, spots_of
from ludo.bots.horizon import FAR_ROUNDS
from ludo.engine.board import BOARDS, LAP, YARD, Board
from ludo.engine.color import Color
from ludo.engine.rules import STANDARD

NOTHING = 0  # the row for no fact, which stays zero
FACTS_A_PAIR = 3
GAPS = (0, 2, 5, 6, 9, 12, 18, 26)  # the longest distance of each class
NEAR = 12  # within this, it matters who rolls first
TURNS = (0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 23, 30, 40, 55, 75, 100)  # the most left, of each class
LARGE_BOARDS = tuple(board for board in BOARDS.values() if board.arms > 4)

Table = NDArray[np.int16]


class Inputs(NamedTuple):
    """Pieces are indexed by their place in `spots_of`."""

    own: Table  # [piece]
    pair: Table  # [arms on to the other's colour, other rolls first, piece, other, fact]
    turn: Table  # [players, turns until this one's, the view's moment]
    left: Table  # [turns left]
    rows: int


def inputs_for(board: Board) -> Inputs:
    return _laid_out(boards_like(board))[0][board]


def rows_for(board: Board) -> Mapping[Hashable, int]:
    """By fact."""
    return _laid_out(boards_like(board))[1]


def boards_like(board: Board) -> tuple[Board, ...]:
    """Those that have the same networks."""
    return LARGE_BOARDS if board in LARGE_BOARDS else (board,)


@cache
def on_usual_board(board: Board, progress: int) -> int:
    """The like progress on four arms. The large boards share their facts about pairs by it."""
    usual = STANDARD.board
    if board not in LARGE_BOARDS or progress < 0:
        return progress
    if progress > board.last_track:
        return usual.home - (board.home - progress)
    scaled = progress * usual.last_track / board.last_track
    alike = (
        at for at in range(usual.last_track + 1) if (at in usual.safe) == (progress in board.safe)
    )
    return min(alike, key=lambda at: abs(at - scaled))


@cache
def _laid_out(boards: tuple[Board, ...]) -> tuple[dict[Board, Inputs], dict[Hashable, int]]:
    rows: dict[Hashable, int] = {fact: number for number, fact in enumerate([None, *HOUSE_RULES])}
    tables = [_tables(board, lambda fact: rows.setdefault(fact, len(rows))) for board in boards]
    return {b: Inputs(*each, len(rows)) for b, each in zip(boards, tables, strict=True)}, rows


def _tables(board: Board, row: Callable[[Hashable], int]) -> tuple[Table, Table, Table, Table]:
    spots, arms = spots_of(board), board.arms
    own = np.array([row(("at", board, spot)) for spot in spots], np.int16)
    turn = np.zeros((arms + 1, arms + 1, 9), np.int16)
    for players, wait, moment in product(range(2, arms + 1), range(-1, arms), range(9)):
        turn[players, wait, moment] = row(("turn", players, wait, 0 if wait else moment))
    turns = [row(("left", bisect_left(TURNS, count))) for count in range(FAR_ROUNDS + 2)]
    left = np.array([*turns, NOTHING], np.int16)  # the last is for no limit
    pair = np.zeros((arms, 2, len(spots), len(spots), FACTS_A_PAIR), np.int16)
    out = [(number, spot) for number, spot in enumerate(spots) if _takes_part(board, spot)]
    for color, first, (i, mine), (j, theirs) in product(board.colors, (0, 1), out, out):
        for slot, fact in enumerate(_facts(board, mine, color, theirs, bool(first))):
            pair[color.arm, first, i, j, slot] = row(fact)
    return own, pair, turn, left


def _takes_part(board: Board, spot: Spot) -> bool:
    """Off the track, no piece counts as safe. No piece is on a closed home path."""
    if spot.progress == YARD:
        return not spot.is_safe
    is_plain = not spot.is_safe and not spot.is_closed
    return spot.progress <= board.last_track or (is_plain and spot.progress != board.home)


def _facts(board: Board, me: Spot, color: Color, other: Spot, first: bool) -> Iterator[Hashable]:
    """About a red piece, and another piece of `color`."""
    mine, theirs = me.progress, other.progress
    if mine == YARD:
        return
    here, there = board.square(Color.RED, mine), board.square(color, theirs)
    if not me.is_safe:
        where = "open", on_usual_board(board, min(mine, board.last_track + 4)) // 4
    else:
        usual = on_usual_board(board, mine)
        where = ("safe", usual) if here in board.safe else ("block", usual // 13)
    if color is Color.RED:
        if theirs != YARD and 0 <= (gap := theirs - mine) <= NEAR:
            yield "led", where, bisect_left(GAPS, gap)
        return
    if here is None or theirs > board.last_track:
        return

    if there is None:
        if 0 <= (meeting := board.progress(color, here)) <= NEAR:
            yield "past their start", where, (meeting + 5) // 6, first
        elif 0 < (to_go := board.starts[color] - here) <= NEAR:
            yield "near their start", where, (to_go + 5) // 6
        return

    they_are_safe = other.is_safe
    if (gap := _steps(board, color, other, here)) >= 0:
        near, distance = gap <= NEAR, bisect_left(GAPS, gap)
        yield "chased", where, distance, near and first, near and they_are_safe, other.is_closed
    if (gap := _steps(board, Color.RED, me, there)) > 0:
        near, distance = gap <= NEAR, bisect_left(GAPS, gap)
        stage = on_usual_board(board, theirs) // 6
        yield "chasing", stage, they_are_safe, distance, near and first, me.is_closed
        if gap <= 18:
            yield "following", where, distance, they_are_safe, me.is_closed


def _steps(board: Board, color: Color, spot: Spot, square: int) -> int:
    """From a piece on the track to a square. Negative if it will never come there."""
    origin, target = (
        -1 if at == LAP else at for at in (spot.progress, board.progress(color, square))
    )
    return (target - origin) % board.track_length if spot.is_closed else target - origin
