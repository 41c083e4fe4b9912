"""A match in the terms that the networks use."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import sqrt
from typing import NamedTuple

from ludo.bots import horizon
from ludo.engine.board import LAP, YARD
from ludo.engine.color import COLORS
from ludo.engine.match import Match
from ludo.engine.rules import Preset, Rules

POINTS_A_TURN, POINTS_A_UNIT = 4.5, 20


class Spot(NamedTuple):
    progress: int
    is_closed: bool = False  # its colour's home path


class View(NamedTuple):
    """A position, by colour. A colour's score is `sharpness * (the network's + its head start)`."""

    pieces: Sequence[Sequence[int]]  # four each: the place in `spots_of`, less one
    waits: Sequence[int]  # turns until it rolls; -1 if it is not playing
    moment: int  # the sixes of whoever rolls next; for `points`, plus three for each turn left
    head_starts: Sequence[float] = (0.0,) * 4
    sharpness: float = 1.0


def spots_of(preset: Preset) -> list[Spot]:
    """Where a piece can be. In the first and the last it takes no part in play."""
    rules = Rules.resolve(preset)
    spots = [Spot(progress) for progress in range(YARD, rules.board.home + 1)]
    if rules.capture_to_go_home:
        closed = (LAP, *range(rules.board.last_track + 1), YARD)
        spots += [Spot(LAP), *(Spot(progress, is_closed=True) for progress in closed)]
    return spots


def view_of(preset: Preset, match: Match) -> View:
    turn = match.current_turn
    roller = match.next_color() if turn.over else turn.color
    order = [color for color in roller.clockwise() if match.is_playing(color)]
    # A piece at home takes no part, so it can stand for any that is not in the game.
    absent = [match.rules.board.home] * 4
    pieces = [absent] * 4
    for color in order:
        numbers = _numbers(preset, not match.is_home_open(color))
        pieces[color.quarter] = ([numbers[at] for at in match.position.of(color)] + absent)[:4]
    waits = [order.index(color) if color in order else -1 for color in COLORS]
    sixes = 0 if turn.over or not match.rules.three_sixes_forfeit else turn.sixes
    if preset is not Preset.POINTS:
        return View(pieces, waits, sixes)
    # Points need no learning, and a lead counts for more the less time there is to lose it.
    turns = {color: horizon.turns_left(match, color) for color in order}
    points = [match.score(c) + POINTS_A_TURN * turns.get(c, 0) for c in COLORS]
    sharpness = 3.5 / sqrt((left := sum(turns.values())) / len(order) + 0.6)
    return View(pieces, waits, sixes + 3 * left, [p / POINTS_A_UNIT for p in points], sharpness)


@cache
def _numbers(preset: Preset, is_closed: bool) -> Mapping[int, int]:
    """By progress. To a network that knows no laps, a piece behind its start is on it."""
    numbers = {spot: number for number, spot in enumerate(spots_of(preset), -1)}
    every = range(LAP, Rules.resolve(preset).board.home + 1)
    return {at: numbers.get(Spot(at, is_closed), 0 if at == LAP else at) for at in every}
