"""Whole games of bots, and their reviews, with no service around them."""

from ludo.engine.rules import STANDARD
from ludo.game.commands import Proceed
from ludo.game.creation import GameRequest, create
from ludo.game.decide import decide
from ludo.game.dice import Dice
from ludo.game.seats import SeatKind, SeatRequest
from ludo.review.reviewing import review_of
from ludo.review.views import review_json


def bots_game(levels, seed, rules=STANDARD):
    """The game at its end, and its log."""
    dice = Dice.make(b"", f"review {seed}", None)
    seats = [SeatRequest(kind=SeatKind.BOT, level=level) for level in levels]
    game, log = create("game", GameRequest(rules, seats), dice, 0)
    while not game.is_over:
        game, events = decide(game, dice, Proceed(), 0)
        log += events
    return game, log


def reviewed_seats(levels, seed, rules=STANDARD):
    return review_json(review_of(*bots_game(levels, seed, rules)))["seats"]


def left_over(seat):
    """What luck does not explain of a seat's result."""
    return seat["final_chance"] - seat["starting_chance"] - seat["luck"]
