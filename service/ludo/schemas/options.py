"""The schemas and views of a game's options, derived from the table in `ludo.game.options`."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, partial
from types import UnionType
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from marshmallow import Schema, ValidationError, post_load
from marshmallow.fields import Field, Nested
from msgspec import NODEFAULT, Struct, structs

from ludo.game.options import LADDER_NAME, Option, Options, Place
from ludo.schemas.base import DocumentSchema
from ludo.schemas.fields import Choice, Flag, Text, TextMap, Whole
from ludo.schemas.json import Json


class _Row(NamedTuple):
    kind: Any  # the field's type, without None
    default: object
    option: Option


@cache
def _table(struct: type[Struct]) -> dict[str, _Row]:
    rows = {}
    for field in structs.fields(struct):
        if get_origin(field.type) is Annotated:
            hint, option = get_args(field.type)
            kind = get_args(hint)[0] if isinstance(hint, UnionType) else hint
            default = {} if field.default_factory is dict else field.default
            rows[field.name] = _Row(get_origin(kind) or kind, default, option)
    return rows


def _names(place: Place) -> list[str]:
    return [name for name, row in _table(Options).items() if place in row.option.places]


def _field(row: _Row, required: bool, hint: str = "") -> Field[Any]:
    kind, _, option = row
    description = f"{option.description} {hint}".strip()
    if issubclass(kind, Struct):
        return Nested(_nested_schema(kind), required=required)
    if issubclass(kind, StrEnum):
        return Choice(description, kind, required=required)
    if kind is bool:
        return Flag(description, required=required)
    if kind is int:
        return Whole(description, option.bounds, required=required)
    if kind is dict:
        return TextMap(description, *option.map_limits or (), required=required)
    if kind is not str:
        raise TypeError(f"No field reads an option of type {kind.__name__}.")
    least, most = option.bounds or (0, None)
    if option.pattern:
        description += f" {option.pattern[1]}"
    text = Text(description, most, least, required=required)
    if option.pattern:
        text.validators.append(partial(_check_pattern, *option.pattern))
    return text


def _check_pattern(pattern: re.Pattern[str], rule: str, text: str) -> None:
    if not pattern.fullmatch(text):
        raise ValidationError(rule)


def _request_field(row: _Row) -> Field[Any]:
    """The default is given in words, or generated clients would send it along with a `queue`."""
    has_default = isinstance(row.default, int | str)
    hint = f"`{str(row.default).lower()}` if left out." if has_default else ""
    return _field(row, row.default is NODEFAULT, hint)


def _reply_field(row: _Row) -> Field[Any]:
    """It has no limits, so that a later release may widen them."""
    unlimited = row._replace(option=Option(row.option.description))
    return _field(unlimited, required=row.default not in (None, {}))


@cache
def _nested_schema(struct: type[Struct]) -> type[Schema]:
    def build(_self: Schema, data: dict[str, Any], **_: Any) -> Struct:
        return struct(**data)

    fields = {name: _request_field(row) for name, row in _table(struct).items()}
    members = {**fields, "__doc__": struct.__doc__, "_build": post_load(build)}
    return type(f"{struct.__name__}Schema", (DocumentSchema,), members)


def metadata_field() -> Field[Any]:
    return _request_field(_table(Options)["metadata"])


def options_schema(place: Place, *, is_reply: bool = False) -> type[Schema]:
    """A base class that gives a schema the options of that place."""
    field = _reply_field if is_reply else _request_field
    return type("OptionsSchema", (Schema,), {n: field(_table(Options)[n]) for n in _names(place)})


def take_options(data: dict[str, Any]) -> Options:
    given = {name: data.pop(name) for name in Options.__struct_fields__ if name in data}
    options = Options(**given).with_ladder_defaults()
    if options.ladder_period and not options.ladder:
        raise ValidationError("It needs a ladder.", "ladder_period")
    if options.time_limit_seconds and not options.clock:
        reason = "It needs a clock, or whoever is behind could hold up the last round for ever."
        raise ValidationError(reason, "time_limit_seconds")
    if options.ladder_period and not LADDER_NAME.fullmatch(options.ladder_at(0) or ""):
        raise ValidationError("With its period added, this is over 64 characters.", "ladder")
    return options


def _json(struct: Struct, names: Iterable[str]) -> Json:
    shown = {}
    for name in names:
        if (value := getattr(struct, name)) is not None:
            shown[name] = _json(value, _NESTED[type(value)]) if type(value) in _NESTED else value
    return shown


# Worked out once, since every roll's reply shows the options.
_NESTED = {
    row.kind: list(_table(row.kind))
    for row in _table(Options).values()
    if issubclass(row.kind, Struct)
}
_RECORDED = _names(Place.RECORD)
_SHOWN = _names(Place.GAME)
_QUEUED = _names(Place.QUEUE)


def play_options_json(options: Options) -> Json:
    return _json(options, _SHOWN)


def queue_options_json(options: Options) -> Json:
    return _json(options, _QUEUED)


def record_options_json(options: Options) -> Json:
    return _json(options, _RECORDED)
