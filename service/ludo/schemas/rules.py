from dataclasses import asdict
from typing import Any

from marshmallow import ValidationError, fields, post_load

from ludo.engine.color import Color
from ludo.engine.rules import ImpossibleRules, Preset, Rules
from ludo.game.seats import MAX_SEATS, USUAL_SEATS
from ludo.schemas.base import DocumentSchema
from ludo.schemas.fields import Choice, Flag, Many, Whole
from ludo.schemas.json import Json
from ludo.schemas.rule_options import OPTIONS, Option


def color_field(description: str = "", **options: Any) -> Choice:
    return Choice(description, Color, **options)


def home_open_field() -> Many:
    description = "With `capture_to_go_home`: the colours that have opened their home paths."
    description += " One with a piece past the track has."
    return Many(description, color_field(), (0, MAX_SEATS))


def _option_field(option: Option) -> fields.Field[Any]:
    if option.choices:
        return Choice(option.description, option.choices)
    if not option.numbers:
        return Flag(option.description)
    if option.bounds:
        return Whole(option.description, option.bounds)
    bounds = (min(option.numbers), max(option.numbers))
    if option.is_set:
        return Many(option.description, Whole(bounds=bounds), (1, len(option.numbers)))
    allowed = ", ".join(map(str, option.numbers))
    return Whole(f"{option.description} One of {allowed}.", bounds)


# No option has a default in the spec, or generated clients would send it over the preset's.
_RULE_FIELDS: dict[str, fields.Field[Any]] = {
    "preset": Choice("What the other options start from; `standard` if left out.", Preset),
    **{option.name: _option_field(option) for option in OPTIONS},
}


class RulesSchema(DocumentSchema.from_dict(_RULE_FIELDS)):  # type: ignore[misc]
    """A preset with any options on top. A reply lists every option, and is valid as a request."""

    class Meta:
        register = False

    @post_load
    def _resolve(self, data: dict[str, Any], **_: Any) -> Rules:
        try:
            return Rules.resolve(**data)
        except ImpossibleRules as error:
            raise ValidationError(str(error), error.option) from None


def with_arms_for(seats: object, body: dict[str, object]) -> dict[str, object]:
    """A body that is yet to be read, with the default of `arms` for its seats or their number."""
    count = len(seats) if isinstance(seats, list) else seats
    rules = {} if body.get("rules") is None else body["rules"]
    is_large = type(count) is int and USUAL_SEATS < count <= MAX_SEATS
    if is_large and isinstance(rules, dict) and rules.get("arms") is None:
        return body | {"rules": rules | {"arms": count}}
    return body


def rules_json(rules: Rules) -> Json:
    return asdict(rules)
