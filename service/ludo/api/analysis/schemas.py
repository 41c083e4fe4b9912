from marshmallow.fields import Nested

from ludo.api.games.requests import Position
from ludo.api.games.schemas import Move
from ludo.api.kit.fields import Many, Number, Whole
from ludo.api.kit.schema import Body, Reply
from ludo.api.rules.schemas import Rules, color_field


class AnalysisRequest(Body):
    """The colours in `position` are the seats."""

    rules = Nested(Rules)
    position = Nested(Position, required=True)
    color = color_field("Who has rolled.", required=True)
    die = Whole("", (1, 6), required=True)


class RatedMove(Move):
    win_chance = Number(
        "After this move, if all play as `hard`. Only under a preset's rules.", (0, 1)
    )


class Analysis(Reply):
    legal_moves = Many("", RatedMove, required=True)
    best_piece = Whole("What `hard` would move, if anything can move.")
