"""One player's turn: rolls fill a hand of dice and moves spend it, until one of them ends it."""

from enum import StrEnum
from typing import NamedTuple

from ludo.engine.board import YARD
from ludo.engine.color import Color
from ludo.engine.moves import Hand, Move, legal_moves
from ludo.engine.position import Position, has_finished
from ludo.engine.rules import Rules


class PassReason(StrEnum):
    NO_LEGAL_MOVE = "no_legal_move"
    THREE_SIXES = "three_sixes"


class Turn(NamedTuple):
    color: Color
    sixes: int = 0  # rolls of nothing but sixes in a row, the latest included
    hand: Hand = ()  # if the turn has passed, the dice that it lost
    legal_moves: tuple[Move, ...] = ()  # none while the player is to roll
    over: bool = False
    passed: PassReason | None = None
    tries: int = 0  # hands left to enter, the next included; 0 where the rule does not apply
    owed_roll: bool = False  # once the hand is spent or lost

    @property
    def is_filling(self) -> bool:
        """Whether its hand is begun, and awaits another die."""
        return bool(self.hand) and not self.legal_moves and not self.over

    def moves_of(self, piece: int, die: int | None = None) -> list[Move]:
        moves = (move for move in self.legal_moves if move.piece == piece)
        return [move for move in moves if die in (None, self.die_of(move))]

    def die_of(self, move: Move) -> int:
        return move.die or self.hand[0]


def new_turn(rules: Rules, position: Position, color: Color) -> Turn:
    if rules.yard_tries > 1 and set(position.of(color)) <= {YARD, rules.board.home}:
        return Turn(color, tries=rules.yard_tries)
    return Turn(color)


def after_roll(rules: Rules, position: Position, turn: Turn, die: int, home_open: bool) -> Turn:
    """After one die. A roll of two comes here twice."""
    color, hand, count = turn.color, (*turn.hand, die), rules.dice_a_roll
    if len(hand) < count:
        return turn._replace(hand=hand)
    is_six = hand[-count:] == (6,) * count
    sixes = turn.sixes + 1 if is_six else 0
    if sixes == 3 and rules.three_sixes_forfeit:
        return Turn(color, sixes, hand, over=True, passed=PassReason.THREE_SIXES)
    if is_six and rules.stacks_sixes:
        return turn._replace(sixes=sixes, hand=hand)
    if moves := legal_moves(rules, position, color, hand, home_open, is_six):
        return Turn(color, sixes, hand, moves, owed_roll=is_six)
    tries = max(turn.tries - 1, 0)
    if tries or (is_six and rules.unplayable_six_rolls_again):
        return Turn(color, sixes, tries=tries)
    return Turn(color, sixes, hand, over=True, passed=PassReason.NO_LEGAL_MOVE)


def after_move(rules: Rules, position: Position, turn: Turn, move: Move, home_open: bool) -> Turn:
    """`position` and `home_open` are as the move has left them."""
    spent = turn.hand.index(turn.die_of(move))
    hand = turn.hand[:spent] + turn.hand[spent + 1 :]
    if not hand or has_finished(rules, position.of(turn.color)):
        return Turn(turn.color, turn.sixes, over=not move.extra_roll)
    rest = Turn(turn.color, turn.sixes, hand, owed_roll=move.extra_roll)
    return with_rest_of_hand(rules, position, rest, home_open)


def with_rest_of_hand(rules: Rules, position: Position, turn: Turn, home_open: bool) -> Turn:
    """The turn goes on with the moves that its hand now has. With none, the hand is lost."""
    if moves := legal_moves(rules, position, turn.color, turn.hand, home_open, turn.owed_roll):
        return turn._replace(legal_moves=moves)
    if turn.owed_roll:
        return Turn(turn.color, turn.sixes)
    return Turn(turn.color, turn.sixes, turn.hand, over=True, passed=PassReason.NO_LEGAL_MOVE)
