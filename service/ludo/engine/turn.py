"""One player's turn: rolls and moves, until one of them ends it."""

from enum import StrEnum
from typing import NamedTuple

from ludo.engine.board import YARD
from ludo.engine.color import Color
from ludo.engine.moves import Move, legal_moves
from ludo.engine.position import Position
from ludo.engine.rules import Rules


class PassReason(StrEnum):
    NO_LEGAL_MOVE = "no_legal_move"
    THREE_SIXES = "three_sixes"


class Turn(NamedTuple):
    color: Color
    sixes: int = 0  # in a row, the latest roll included
    die: int | None = None  # rolled and not yet moved
    legal_moves: tuple[Move, ...] = ()
    over: bool = False
    passed: PassReason | None = None
    tries: int = 0  # rolls left to enter, the next included; 0 where the rule does not apply


def new_turn(rules: Rules, position: Position, color: Color) -> Turn:
    if rules.yard_tries > 1 and set(position.of(color)) <= {YARD, rules.board.home}:
        return Turn(color, tries=rules.yard_tries)
    return Turn(color)


def after_roll(rules: Rules, position: Position, turn: Turn, die: int, home_open: bool) -> Turn:
    sixes = turn.sixes + 1 if die == 6 else 0
    if sixes == 3 and rules.three_sixes_forfeit:
        return Turn(turn.color, sixes, die, over=True, passed=PassReason.THREE_SIXES)
    if moves := legal_moves(rules, position, turn.color, die, home_open):
        return Turn(turn.color, sixes, die, moves)
    tries = max(turn.tries - 1, 0)
    if tries or (die == 6 and rules.unplayable_six_rolls_again):
        return Turn(turn.color, sixes, tries=tries)
    return Turn(turn.color, sixes, die, over=True, passed=PassReason.NO_LEGAL_MOVE)


def after_move(turn: Turn, move: Move) -> Turn:
    return Turn(turn.color, turn.sixes, over=not move.extra_roll)
