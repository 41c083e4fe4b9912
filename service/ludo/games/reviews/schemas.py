from marshmallow.fields import Nested

from ludo.engine.color import Color
from ludo.games.pictures.schemas import size_field
from ludo.review.model import CERTAIN
from ludo.review.reviewing import COSTLY, TURNING_POINTS
from ludo.schemas.base import QuerySchema, ReplySchema
from ludo.schemas.events import MoveSchema
from ludo.schemas.fields import Choice, Many, Number, Whole
from ludo.schemas.rules import color_field

CHANCE, CHANGE = (0, 1), (-1, 1)

ChancesSchema = ReplySchema.from_dict({c.value: Number("", CHANCE) for c in Color}, name="Chances")
ChangesSchema = ReplySchema.from_dict({c.value: Number("", CHANGE) for c in Color}, name="Changes")


class ChartQuerySchema(QuerySchema):
    size = size_field()


class ReviewedMoveSchema(MoveSchema):
    win_chance = Number("The mover's, after this move.", CHANCE, required=True)


class MistakeSchema(ReplySchema):
    seq = Whole("Of the `moved` event.", required=True)
    die = Whole(required=True)
    played = Nested(ReviewedMoveSchema, required=True)
    best = Nested(ReviewedMoveSchema, required=True)
    chance_lost = Number("", CHANCE, required=True)


class SeatReviewSchema(ReplySchema):
    color = color_field(required=True)
    starting_chance = Number("Before any die was thrown.", CHANCE, required=True)
    final_chance = Number(
        "At the end: 1 for a win on the board, and a share of that for a tie.",
        CHANCE,
        required=True,
    )
    luck = Number(
        "Over every roll, anyone's: this seat's chance once the roll is played best, less the "
        "mean of that over all the possible rolls.",
        required=True,
    )
    chance_lost = Number(
        "Over its decisions: its chance after the best move, less that after the move played.",
        required=True,
    )
    decisions = Whole(
        "Its real choices, without the moves that the clock or a stand-in bot made for it.",
        required=True,
    )
    best_moves = Whole("The decisions that lost nothing.", required=True)
    mistakes = Many(
        f"The decisions that lost {COSTLY / CERTAIN} or more, in order.",
        MistakeSchema,
        required=True,
    )


class TimelinePointSchema(ReplySchema):
    seq = Whole("Of the `moved` event.", required=True)
    chances = Nested(ChancesSchema, required=True)


class TurningPointSchema(ReplySchema):
    seq = Whole("Of the event.", required=True)
    type = Choice("The event's.", ("rolled", "moved"), required=True)
    color = color_field("Who rolled or moved.", required=True)
    die = Whole(required=True)
    dice = Many("For a roll, with `two` or `stacked` dice: the hand that it completed.", Whole())
    changes = Nested(ChangesSchema, required=True)


class ReviewSchema(ReplySchema):
    """Every figure is in chances of winning, where 1 is a win. Partners each have their team's."""

    seats = Many("In play order.", SeatReviewSchema, required=True)
    turning_points = Many(
        f"The {TURNING_POINTS} rolls and moves, at most, that changed the chances most, in order. "
        "A roll is compared with the mean of all rolls, and a move with the best move.",
        TurningPointSchema,
        required=True,
    )
    timeline = Many("Each seat's chance after each move.", TimelinePointSchema, required=True)
