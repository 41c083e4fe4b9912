from typing import Any

from marshmallow import ValidationError, fields, post_load

from ludo.api.kit.fields import Choice, Flag, Many, Text, Whole
from ludo.api.kit.schema import Document, Reply
from ludo.engine import rules
from ludo.engine.board import Zone
from ludo.engine.color import Color
from ludo.views.rules import OPTIONS, Option


def color_field(description: str = "", **options: Any) -> Choice:
    return Choice(description, Color, closed=True, **options)


def _option_field(option: Option) -> fields.Field[Any]:
    if option.choices:
        return Choice(option.description, option.choices)
    if not option.numbers:
        return Flag(option.description)
    bounds = (min(option.numbers), max(option.numbers))
    if option.is_set:
        return Many(option.description, Whole(bounds=bounds), (1, len(option.numbers)))
    allowed = ", ".join(map(str, option.numbers))
    return Whole(f"{option.description} One of {allowed}.", bounds)


# No option has a default in the spec, or generated clients would send it over the preset's.
_RULE_FIELDS: dict[str, fields.Field[Any]] = {
    "preset": Choice("What the other options start from; `standard` if left out.", rules.Preset),
    **{option.name: _option_field(option) for option in OPTIONS},
}


class Rules(Document.from_dict(_RULE_FIELDS)):  # type: ignore[misc]
    """A preset with any options on top. A reply lists every option, and is valid as a request."""

    class Meta:
        register = False

    @post_load
    def _resolve(self, data: dict[str, Any], **_: Any) -> rules.Rules:
        try:
            return rules.Rules.resolve(**data)
        except rules.ImpossibleRules as error:
            raise ValidationError(str(error), error.option) from None


class Preset(Reply):
    name = Choice("", rules.Preset, required=True)
    title = Text(required=True)
    description = Text(required=True)
    rules = fields.Nested(Rules, required=True)


class RuleChoice(Reply):
    value = Text(required=True)
    description = Text(required=True)


class RuleNeeds(Reply):
    """What else must hold unless the option is false or at its first choice."""

    rules = fields.Nested(Rules)
    seat_count = Whole("The number of seats.")
    at_most = Text("The option whose value this one may not exceed.")


class RuleOption(Reply):
    """One option. Each preset's `rules` has its value there."""

    name = Text("Its field in `rules`.", required=True)
    title = Text("A label for a settings screen.", required=True)
    description = Text(required=True)
    type = Choice("", ["boolean", "integer", "integer_set", "choice"], required=True)
    numbers = Many("For an `integer` or an `integer_set`: those allowed.", Whole())
    choices = Many("For a `choice`.", RuleChoice)
    needs = fields.Nested(RuleNeeds)


class Rulesets(Reply):
    presets = Many("", Preset, required=True)
    options = Many("", RuleOption, required=True)


class Cell(Reply):
    """A cell of the grid, whose origin is top left, in red's yard."""

    x = Whole(required=True)
    y = Whole(required=True)


class TrackCell(Cell):
    square = Whole("Counted clockwise from red's start.", required=True)
    is_star = Flag(required=True)
    start_of = color_field("The colour that enters here, if any.")


class PathCell(Cell):
    progress = Whole(required=True)
    zone = Choice("", Zone, required=True)
    square = Whole("On the track only.")


class ColorCells(Reply):
    color = color_field(required=True)
    yard = Many("By piece.", Cell, required=True)
    path = Many("By progress, from the start square to home.", PathCell, required=True)


class Board(Reply):
    arm_length = Whole(required=True)
    grid_size = Whole("The board is this many cells wide and high.", required=True)
    home = Whole("The progress of a piece that is home.", required=True)
    track = Many("By square.", TrackCell, required=True)
    colors = Many("", ColorCells, required=True)
