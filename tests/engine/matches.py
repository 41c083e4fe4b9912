"""Ways to get a match to test."""

from itertools import product

from ludo.engine.color import Color
from ludo.engine.match import Match
from ludo.engine.position import set_up
from ludo.engine.rules import Rules

SWITCHES = (
    "own_pieces_share",
    "safe_squares",
    "capture_bonus",
    "home_bonus",
    "three_sixes_forfeit",
    "unplayable_six_rolls_again",
)


def every_ruleset(arm_length):
    """Each combination of the options that bear on play, those of both presets among them."""
    for values in product((True, False), repeat=len(SWITCHES)):
        yield Rules(arm_length=arm_length, **dict(zip(SWITCHES, values, strict=True)))


def match_of(rules, **pieces):
    """The first colour given is to roll. Pieces left off the end are in the yard."""
    placed = {Color(color): (*at, *[-1] * (rules.pieces - len(at))) for color, at in pieces.items()}
    return Match(rules, set_up(rules, placed, placed)).start_turn(next(iter(placed)))


def handed_on(match):
    return match.start_turn(match.next_color()) if match.turn.over else match
