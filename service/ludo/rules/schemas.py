from marshmallow import fields

from ludo.engine import rules
from ludo.engine.board import ARMS, Zone
from ludo.schemas.base import QuerySchema, ReplySchema
from ludo.schemas.fields import Choice, Flag, Many, QueryWhole, Text, Whole
from ludo.schemas.rules import RulesSchema, color_field


class PresetSchema(ReplySchema):
    name = Choice("", rules.Preset, required=True)
    title = Text(required=True)
    description = Text(required=True)
    rules = fields.Nested(RulesSchema, required=True)


class RuleNeedsSchema(ReplySchema):
    """What else must hold unless the option is false or at its first choice.

    `above_one` is like `rules`, but only for a value above 1.
    """

    rules = fields.Nested(RulesSchema)
    seat_count = Whole("The number of seats.")
    at_most = Text("The option whose value this one may not exceed.")
    above_one = fields.Nested(RulesSchema)
    at_least_seats = Flag("True if the value may not be below the number of seats.")


class RuleChoiceSchema(ReplySchema):
    value = Text(required=True)
    description = Text(required=True)
    needs = fields.Nested(RuleNeedsSchema)


class RuleOptionSchema(ReplySchema):
    """One option. Each preset's `rules` has its value there."""

    name = Text("Its field in `rules`.", required=True)
    title = Text("A label for a settings screen.", required=True)
    description = Text(required=True)
    type = Choice("", ["boolean", "integer", "integer_set", "choice"], required=True)
    numbers = Many("For an `integer` or an `integer_set`: those to offer.", Whole())
    minimum = Whole("If given, every number from this to `maximum` is allowed.")
    maximum = Whole()
    choices = Many("For a `choice`.", RuleChoiceSchema)
    needs = fields.Nested(RuleNeedsSchema)


class RulesetsSchema(ReplySchema):
    presets = Many("", PresetSchema, required=True)
    options = Many("", RuleOptionSchema, required=True)


class CellSchema(ReplySchema):
    """A square of side `cell_size`, centred on (`x` + 0.5, `y` + 0.5). The origin is top left."""

    x = Whole(required=True)
    y = Whole(required=True)
    angle = Whole("The degrees by which it is turned clockwise.", required=True)


class CornerSchema(ReplySchema):
    """A corner of an outline, at just (`x`, `y`)."""

    x = Whole(required=True)
    y = Whole(required=True)


class TrackCellSchema(CellSchema):
    square = Whole("Counted clockwise from red's start.", required=True)
    is_star = Flag(required=True)
    start_of = color_field("The colour that enters here, if any.")


class PathCellSchema(CellSchema):
    progress = Whole(required=True)
    zone = Choice("", Zone, required=True)
    square = Whole("On the track only.")


class ColorCellsSchema(ReplySchema):
    """`lap` is progress -2: the square behind the start, for a piece that goes round again."""

    color = color_field(required=True)
    yard = Many("By piece.", CellSchema, required=True)
    path = Many("By progress, from the start square to home.", PathCellSchema, required=True)
    lap = fields.Nested(PathCellSchema, required=True)
    yard_outline = Many("The polygon of its yard.", CornerSchema, required=True)
    home_outline = Many(
        "Two corners of its home's triangle. The third is the centre of the grid.",
        CornerSchema,
        required=True,
    )


class BoardQuerySchema(QuerySchema):
    arms = QueryWhole("As in a game's `rules`; 4 if left out.", (min(ARMS), max(ARMS)))


class BoardSchema(ReplySchema):
    arms = Whole(required=True)
    arm_length = Whole(required=True)
    grid_size = Whole("The width and the height of the grid.", required=True)
    cell_size = Whole("The side of a cell on that grid: 1 with four arms.", required=True)
    home = Whole("The progress of a piece that is home.", required=True)
    track = Many("By square.", TrackCellSchema, required=True)
    colors = Many("", ColorCellsSchema, required=True)
