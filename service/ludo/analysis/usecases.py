from collections.abc import Mapping, Sequence
from functools import reduce

from ludo import bots
from ludo.bots import hard
from ludo.context import Context
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.moves import Hand
from ludo.engine.position import ImpossiblePosition, opened_paths, set_up
from ludo.engine.round import Round
from ludo.engine.rules import STANDARD, Rules
from ludo.engine.turn import Turn, with_rest_of_hand
from ludo.errors import Invalid
from ludo.schemas.events import move_json
from ludo.schemas.json import Json, present


def analyse(
    context: Context,
    position: Mapping[Color, Sequence[int]],
    color: Color,
    hand: Hand,
    rules: Rules = STANDARD,
    home_open: Sequence[Color] = (),
    round_number: int | None = None,
    first_color: Color | None = None,
    sixes: int = 0,
    owed_roll: bool = False,
    finished: Sequence[Color] = (),
    turn_of: Color | None = None,
) -> Json:
    context.admit()
    if len(position) < rules.fewest_seats:
        detail = f"Its colours are the seats, and these rules need {rules.fewest_seats}."
        raise Invalid("#/position", detail)
    if color not in position:
        raise Invalid("#/color", f"{color} has no pieces in position.")
    match = _set_up(rules, position, home_open, tuple(dict.fromkeys(finished))).start_turn(color)
    if color in finished or match.winners():
        raise Invalid("#/finished", f"With these finished, {color} has no turn.")
    match = _holding(match, hand, sixes, owed_roll)
    if round_number or first_color:
        match = match._replace(round=_round(rules, round_number or 1, first_color or color, color))
    if turn_of and turn_of != color:
        match = _on_partners_turn(match, turn_of)
    moves = [move_json(move) for move in match.current_turn.legal_moves]
    for move, chance in zip(moves, hard.win_chances(match) or (), strict=False):
        move["win_chance"] = round(chance, 4)
    best = bots.choose(bots.Level.HARD, match, luck=0) if moves else None
    return present(legal_moves=moves, best_piece=best and best.piece, best_die=best and best.die)


def _holding(match: Match, hand: Hand, sixes: int, owed_roll: bool) -> Match:
    """One whole roll is thrown. Any other hand is what is left of one, or is a stack."""
    rules, turn = match.rules, match.current_turn._replace(sixes=sixes)
    if fault := _hand_fault(rules, hand):
        raise Invalid("#/dice", fault)
    if len(hand) == rules.dice_a_roll and not rules.stacks_sixes:
        if owed_roll:
            raise Invalid("#/owed_roll", "Only a hand that is partly played can have earned one.")
        return reduce(Match.roll, hand, match._replace(turn=turn))
    # The face that completed a stack has ended its run of sixes.
    turn = Turn(turn.color, 0 if rules.stacks_sixes else sixes, hand, owed_roll=owed_roll)
    home_open = match.is_home_open(turn.color)
    return match._replace(turn=with_rest_of_hand(rules, match.position, turn, home_open))


def _hand_fault(rules: Rules, hand: Hand) -> str | None:
    if rules.stacks_sixes:
        is_possible = len(hand) - 1 <= hand.count(6) <= 2
        return None if is_possible else "A stack has at most two sixes and one other face."
    if len(hand) > rules.dice_a_roll:
        return f"These are too many for rules.dice, which is {rules.dice}."
    return None


def _set_up(
    rules: Rules,
    placed: Mapping[Color, Sequence[int]],
    home_open: Sequence[Color],
    finished: tuple[Color, ...],
) -> Match:
    if absent := [color for color in finished if color not in placed]:
        raise Invalid("#/finished", f"{absent[0]} has no pieces in position.")
    try:
        position = set_up(rules, placed, placed, finished)
    except ImpossiblePosition as error:
        raise Invalid(f"#/position/{error.color}", str(error)) from None
    try:
        opened = opened_paths(rules, position, home_open)
    except ImpossiblePosition as error:
        raise Invalid("#/home_open", str(error)) from None
    return Match(rules, position, finished=finished, opened=opened)


def _on_partners_turn(match: Match, seat: Color) -> Match:
    is_partner = seat in match.rules.side(match.current_turn.color) and seat in match.finished
    if not (match.rules.partner_plays_on and is_partner and match.round):
        raise Invalid("#/turn_of", "Only a finished partner's, and only with partner_plays_on.")
    return match._replace(round=match.round._replace(seat=seat))


def _round(rules: Rules, number: int, first: Color, color: Color) -> Round:
    if not rules.rounds:
        raise Invalid("#/rules/rounds", "round and first_color need a limit of rounds.")
    if number > rules.rounds:
        raise Invalid("#/round", f"These rules have only {rules.rounds} rounds.")
    return Round(number, first, color, is_last=number == rules.rounds)
