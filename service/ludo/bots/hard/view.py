"""A match in the terms that the networks use."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import sqrt
from typing import NamedTuple

from ludo.bots import horizon
from ludo.engine.board import LAP, Board
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.rules import Blocks

POINTS_A_TURN, POINTS_A_UNIT = 4.5, 20
NO_LIMIT = -1


class Spot(NamedTuple):
    progress: int
    is_safe: bool  # on a safe square, or in a block
    is_closed: bool  # its colour's home path


class View(NamedTuple):
    """The position before a roll. All but `moment` and `sharpness` are by colour."""

    pieces: Sequence[Sequence[int]]  # four each, by their place in `spots_of`
    waits: Sequence[int]  # turns until its own; -1 if it has no more
    moment: int  # of the turn: its sixes, plus three for each try that it has used
    turns_left: Sequence[int]  # counted in turns of one die, which are all that the networks know
    head_starts: Sequence[float]  # points, which need no learning
    sharpness: float = 1.0  # a lead counts for more, the less time there is to lose it


def spots_of(board: Board) -> list[Spot]:
    both, places = (False, True), range(LAP, board.home + 1)
    return [Spot(at, safe, closed) for closed in both for safe in both for at in places]


def view_of(match: Match, has_limit: bool) -> View:
    """Of a game that is not over, and in which the hand is empty."""
    if match.current_turn.over:
        match = match.start_turn(match.next_color())
    rules, turn, colors = match.rules, match.current_turn, match.rules.board.colors
    seat = match.round.seat if match.round else turn.color
    order = [color for color in seat.clockwise() if match.has_turns(color)]
    pieces = [_spots(match, color) for color in colors]
    waits = [order.index(color) if color in order else -1 for color in colors]
    sixes = turn.sixes if rules.three_sixes_forfeit else 0
    moment = sixes + 3 * (turn.tries and rules.yard_tries - turn.tries)
    if not has_limit:
        return View(pieces, waits, moment, [NO_LIMIT] * len(colors), [0.0] * len(colors))
    turns = [
        rules.dice_a_roll * horizon.turns_left(match, color) * (color in order) for color in colors
    ]
    rivals = colors if rules.teams else order
    points = {c: match.score(c) + POINTS_A_TURN * turns[c.arm] for c in rivals}
    par = sum(points.values()) / len(points)
    head_starts = [(points.get(color, par) - par) / POINTS_A_UNIT for color in colors]
    return View(
        pieces, waits, moment, turns, head_starts, 3.5 / sqrt(sum(turns) / len(order) + 0.6)
    )


def _spots(match: Match, color: Color) -> list[int]:
    rules, pieces = match.rules, match.position.of(color)
    # A piece at home takes no part, so it can stand for any that is not in the game.
    absent = [rules.board.home - LAP] * 4
    if not match.is_playing(color):
        return absent
    numbers = _numbers(rules.board, rules.safe_squares, not match.is_home_open(color))
    can_block = rules.blocks != Blocks.NONE
    return ([numbers[at, can_block and pieces.count(at) > 1] for at in pieces] + absent)[:4]


@cache
def _numbers(board: Board, safe_squares: bool, is_closed: bool) -> Mapping[tuple[int, bool], int]:
    """By progress, and whether the piece is in a block."""
    spots, numbers = spots_of(board), {}
    for at in range(LAP, board.home + 1):
        square = board.square(Color.RED, at)
        for in_block in (False, True):
            is_safe = square is not None and (in_block or (safe_squares and square in board.safe))
            numbers[at, in_block] = spots.index(Spot(at, is_safe, is_closed))
    return numbers
