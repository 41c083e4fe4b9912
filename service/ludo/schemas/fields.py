"""Strict, bounded fields. Marshmallow's own read 3.7 as 3 and "yes" as true, and let through text
and numbers that cannot be stored. Each takes its description for the spec first."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

from marshmallow import ValidationError, fields, validate

from ludo.pacing import paced
from ludo.schemas.json import EPOCH

MAX_BAD_ITEMS = 5  # of one list; the rest are not looked at
MAX_WHOLE = 2**31 - 1  # what every generated client's integer holds


def described(description: str, options: dict[str, Any], **metadata: object) -> dict[str, Any]:
    if description:
        metadata["description"] = description
    if "example" in options:
        metadata["example"] = options.pop("example")
    return {**options, "metadata": metadata}


class Text(fields.String):
    def __init__(
        self, description: str = "", most: int | None = None, least: int = 0, **options: Any
    ) -> None:
        bounds = f"from {least} to {most}" if least else f"at most {most}"
        length = validate.Length(least or None, most, error=f"Must be {bounds} characters long.")
        super().__init__(validate=length if most else None, **described(description, options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("Must be a string.")
        try:
            value.encode()
        except UnicodeEncodeError:
            raise ValidationError("Must be valid Unicode, with no lone surrogate.") from None
        return value


class LookupText(Text):
    """In a query, where an empty one is refused. Taken as left out, it would match anything."""


class Time(fields.String):
    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(**described(description, options, format="date-time"))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        """In milliseconds."""
        try:
            moment = datetime.fromisoformat(value.strip().upper())
            in_utc = moment.astimezone(UTC) if moment.tzinfo else None
        except (AttributeError, ValueError, OverflowError):
            raise ValidationError("Must be a time, such as 2030-01-31T18:00:00Z.") from None
        if in_utc is None:
            raise ValidationError("Must have a time and its zone, as in 2030-01-31T18:00:00Z.")
        return (in_utc - EPOCH) // timedelta(milliseconds=1)


class Whole(fields.Integer):
    def __init__(
        self, description: str = "", bounds: tuple[int, int] | None = None, **options: Any
    ) -> None:
        within = bounds and validate.Range(*bounds, error="Must be from {min} to {max}.")
        super().__init__(validate=within, **described(description, options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is not int:
            raise ValidationError("Must be a whole number, with no quotes.")
        return value


class QueryWhole(Whole):
    """In a query string or a header, where everything is text."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        value = value.removesuffix(".0")  # as an engine that has only floats prints it
        digits = value.removeprefix("-")
        if not (digits.isascii() and digits.isdigit() and len(digits) < 20):
            raise ValidationError("Must be a whole number.")
        return int(value)


class Number(fields.Float):
    def __init__(
        self, description: str, bounds: tuple[float, float] | None = None, **options: Any
    ) -> None:
        within = bounds and validate.Range(*bounds, error="Must be from {min} to {max}.")
        super().__init__(validate=within, **described(description, options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValidationError("Must be a number, with no quotes.")
        return value


class Flag(fields.Boolean):
    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(**described(description, options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if type(value) is not bool:
            raise ValidationError("Must be true or false, with no quotes.")
        return value


class QueryFlag(Flag):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if (word := value.strip().lower()) not in ("true", "false", "1", "0"):
            raise ValidationError("Must be true or false.")
        return word in ("true", "1")


class Choice(fields.String):
    """One of some words, in any letter case.

    A set that may grow is no enum in the spec: a new value would crash older generated clients.
    """

    def __init__(
        self,
        description: str,
        values: Iterable[StrEnum | str],
        *,
        closed: bool = False,
        **options: Any,
    ) -> None:
        self.values = {str(value): value for value in values}
        if not closed:
            listing = ", ".join(f"`{word}`" for word in self.values)
            description = f"{description} One of {listing}; more may be added.".lstrip()
        keyword = "enum" if closed else "x-known-values"
        super().__init__(**described(description, options, **{keyword: list(self.values)}))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if isinstance(value, str) and (choice := self.values.get(value.strip().lower())):
            return choice
        raise ValidationError(f"Must be one of: {', '.join(self.values)}.")


class Many(fields.List[Any]):
    def __init__(
        self,
        description: str,
        item: fields.Field[Any] | type,
        bounds: tuple[int, int] | None = None,
        **options: Any,
    ) -> None:
        self.length = bounds and validate.Length(*bounds, error="Must have {min} to {max} items.")
        inner = item if isinstance(item, fields.Field) else fields.Nested(item)
        super().__init__(inner, validate=self.length, **described(description, options))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("Must be an array.")
        if self.length:
            self.length(value)  # before the items, so that a long list costs nothing
        return self._read_items(value)

    def _read_items(self, items: list[Any]) -> list[Any]:
        read, flaws = [], {}
        for index, item in enumerate(paced(items)):
            try:
                read.append(self.inner.deserialize(item))
            except ValidationError as error:
                flaws[index] = error.messages
                if len(flaws) == MAX_BAD_ITEMS:
                    break
        if flaws:
            raise ValidationError(flaws)
        return read


class QueryMany(Many):
    """The parameter may be repeated, or hold several with commas between."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        return super()._deserialize([item.strip() for item in value.split(",") if item.strip()])


class IdList(QueryMany):
    """It can be empty, or so long that the spec asks for commas, to fit a proxy's limit on URLs."""


class Unread(Many):
    """A list whose items are left as they came, for a reader that is quicker and knows more."""

    def _read_items(self, items: list[Any]) -> list[Any]:
        return items


class Map(fields.Dict):
    """An object whose names are the caller's own."""

    def __init__(
        self,
        description: str,
        item: fields.Field[Any],
        most_pairs: int | None = None,
        longest_key: int | None = None,
        **options: Any,
    ) -> None:
        self.most_pairs, self.key_text, self.item = most_pairs, Text(most=longest_key), item
        limit = {"maxProperties": most_pairs} if most_pairs else {}
        super().__init__(values=item, **described(description, options, **limit))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise ValidationError("Must be an object.")
        pairs = {key: item for key, item in value.items() if item is not None}
        if self.most_pairs and len(pairs) > self.most_pairs:
            raise ValidationError(f"Must have at most {self.most_pairs} pairs.")
        for key, item in pairs.items():
            try:
                self.key_text.deserialize(key)
            except ValidationError as error:
                raise ValidationError({key: [f"The key: {m}" for m in error.messages]}) from None
            try:
                pairs[key] = self.item.deserialize(item)
            except ValidationError as error:
                raise ValidationError({key: error.messages}) from None
        return pairs


class TextMap(Map):
    def __init__(
        self,
        description: str,
        most_pairs: int | None = None,
        longest_key: int | None = None,
        longest_value: int | None = None,
        **options: Any,
    ) -> None:
        super().__init__(description, Text(most=longest_value), most_pairs, longest_key, **options)
