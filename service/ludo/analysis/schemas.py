from typing import Any

from marshmallow import post_load
from marshmallow.fields import Nested

from ludo.engine.rules import MOST_ROUNDS
from ludo.schemas.base import BodySchema, ReplySchema
from ludo.schemas.events import MoveSchema
from ludo.schemas.fields import Many, Number, Unread, Whole
from ludo.schemas.rules import RulesSchema, color_field, home_open_field
from ludo.schemas.setup import PositionSchema


class AnalysisRequestSchema(BodySchema):
    """The colours in `position` are the seats."""

    rules = Nested(RulesSchema)
    position = Nested(PositionSchema, required=True)
    color = color_field("Who has rolled.", required=True)
    die = Whole("", (1, 6), required=True)
    home_open = home_open_field()
    round = Whole(
        "With `rounds`: the one in progress; 1 if left out.",
        (1, MOST_ROUNDS),
        attribute="round_number",
    )
    first_color = color_field("With `rounds`: who began the game; `color` if left out.")
    sixes = Whole("Those rolled in a row just before this die; 0 if left out.", (0, 2))
    finished = Many("The colours that have finished, in order.", color_field(), (0, 4))
    turn_of = color_field("With `partner_plays_on`: the finished partner whose turn this is.")
    legal_moves = Unread("Ignored. `ludo arena` sends it to spare bots the rules.", MoveSchema)

    @post_load
    def _drop_legal_moves(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        data.pop("legal_moves", None)
        return data


class RatedMoveSchema(MoveSchema):
    win_chance = Number(
        "After this move, if all play as `hard`. Left out under rules that have none.", (0, 1)
    )


class AnalysisSchema(ReplySchema):
    legal_moves = Many("", RatedMoveSchema, required=True)
    best_piece = Whole("What `hard` would move, if anything can move.")
