from typing import Any

from marshmallow import ValidationError, post_load
from marshmallow.fields import Nested

from ludo.engine.rules import MOST_ROUNDS
from ludo.game.seats import MAX_SEATS
from ludo.schemas.base import BodySchema, ReplySchema
from ludo.schemas.events import MoveSchema
from ludo.schemas.fields import Flag, Many, Number, Unread, Whole
from ludo.schemas.rules import RulesSchema, color_field, home_open_field, with_arms_for
from ludo.schemas.setup import PositionSchema


class AnalysisRequestSchema(BodySchema):
    """The colours in `position` are the seats."""

    rules = Nested(RulesSchema)
    position = Nested(PositionSchema, required=True)
    color = color_field("Who has rolled.", required=True)
    die = Whole("The roll to play. Send this or `dice`.", (1, 6))
    dice = Many("The hand: the dice that are still to be played.", Whole(bounds=(1, 6)), (1, 3))
    owed_roll = Flag("With a hand that is partly played: whether it has earned another roll.")
    home_open = home_open_field()
    round = Whole(
        "With `rounds`: the one in progress; 1 if left out.",
        (1, MOST_ROUNDS),
        attribute="round_number",
    )
    first_color = color_field("With `rounds`: who began the game; `color` if left out.")
    sixes = Whole(
        "Those in a row before this roll, or so far if its hand is partly played. 0 if left out.",
        (0, 2),
    )
    finished = Many("The colours that have finished, in order.", color_field(), (0, MAX_SEATS))
    turn_of = color_field("With `partner_plays_on`: the finished partner whose turn this is.")
    legal_moves = Unread("Ignored. `ludo arena` sends it to spare bots the rules.", MoveSchema)

    def prepare(self, data: dict[str, object]) -> dict[str, object]:
        position = data.get("position")
        seats = position.values() if isinstance(position, dict) else ()
        return with_arms_for(sum(pieces is not None for pieces in seats), data)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        data.pop("legal_moves", None)
        if "die" in data and "dice" in data:
            raise ValidationError("Send die or dice, and not both.", "dice")
        if "die" not in data and "dice" not in data:
            raise ValidationError("Missing. Send the roll as die, or a hand as dice.", "die")
        data["hand"] = tuple(data.pop("dice", None) or [data.pop("die")])
        return data


class RatedMoveSchema(MoveSchema):
    win_chance = Number(
        "After this move, if all play as `hard`. Left out under rules that have none.", (0, 1)
    )


class AnalysisSchema(ReplySchema):
    legal_moves = Many("", RatedMoveSchema, required=True)
    best_piece = Whole("What `hard` would move, if anything can move.")
    best_die = Whole("With `two` or `stacked` dice: the face that it would move it by.")
