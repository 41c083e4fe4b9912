"""Advice on a position. Nothing is stored."""

from collections.abc import Mapping, Sequence

from ludo import bots
from ludo.bots import hard
from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.position import ImpossiblePosition, set_up
from ludo.engine.rules import STANDARD, Rules
from ludo.errors import Invalid
from ludo.usecases.context import Context
from ludo.views.events import move_json
from ludo.views.json import Json, present


def analyse(
    context: Context,
    position: Mapping[Color, Sequence[int]],
    color: Color,
    die: int,
    rules: Rules = STANDARD,
) -> Json:
    context.admit()
    if len(position) < rules.fewest_seats:
        detail = f"Its colours are the seats, and these rules need {rules.fewest_seats}."
        raise Invalid("#/position", detail)
    if color not in position:
        raise Invalid("#/color", f"{color} has no pieces in position.")
    try:
        match = Match(rules, set_up(rules, position, position)).start_turn(color).roll(die)
    except ImpossiblePosition as error:
        raise Invalid(f"#/position/{error.color}", str(error)) from None
    moves = [move_json(move) for move in match.current_turn.legal_moves]
    for move, chance in zip(moves, hard.win_chances(match) or (), strict=False):
        move["win_chance"] = round(chance, 4)
    best = bots.choose(bots.Level.HARD, match, luck=0).piece if moves else None
    return present(legal_moves=moves, best_piece=best)
