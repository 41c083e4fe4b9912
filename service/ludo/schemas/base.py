"""Schemas read requests and describe replies. Replies are built by `ludo.views`, not dumped."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from typing import Any
from urllib.parse import quote

import marshmallow
from marshmallow import ValidationError, pre_load

from ludo.errors import Flaw, Invalid

MAX_BODY = 64 * 1024
MAX_FLAWS = 20


class ReplySchema(marshmallow.Schema):
    """Open in the spec, so that a later release may add fields."""

    class Meta:
        unknown = marshmallow.EXCLUDE


class QuerySchema(ReplySchema):
    """Unknown parameters are ignored: browsers and chat apps add their own to defeat caches."""


class BodySchema(marshmallow.Schema):
    """Refuses unknown fields, and takes null for left out."""

    max_bytes = MAX_BODY

    @cached_property
    def _known(self) -> list[str]:
        return [field.data_key or name for name, field in self.load_fields.items()]

    @pre_load
    def _tidy(self, data: object, **_: Any) -> object:
        if not isinstance(data, dict):
            raise ValidationError("Must be a JSON object.")
        data = self.prepare(data)
        known = self._known
        if unknown := list(islice((name for name in data if name not in known), MAX_FLAWS)):
            raise ValidationError({name: [_unknown(name, known)] for name in unknown})
        return {name: value for name, value in data.items() if value is not None}

    def prepare(self, data: dict[str, object]) -> dict[str, object]:
        """Runs before any field is looked at."""
        return data


class DocumentSchema(BodySchema):
    """Both sent and received, so open in the spec like a reply."""

    appears_in_replies = True


def load(schema: marshmallow.Schema, data: Any) -> Any:
    try:
        return schema.load(data)
    except ValidationError as error:
        raise invalid(error.messages) from None


def invalid(messages: object) -> Invalid:
    """From the messages of marshmallow's ValidationError."""
    first, *others = islice(_flaws(messages, "#"), MAX_FLAWS)
    return Invalid(*first, *others)


def _unknown(name: str, known: list[str]) -> str:
    if close := get_close_matches(name[:64], known, n=1):
        return f"Unknown field. Did you mean {close[0]}?"
    return f"Unknown field. Those known here are: {', '.join(known) or 'none'}."


def _flaws(messages: Any, pointer: str) -> Iterator[Flaw]:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            yield from _flaws(inner, pointer if key == "_schema" else f"{pointer}/{_escape(key)}")
    else:
        yield from (Flaw(pointer, message) for message in messages)


def _escape(key: object) -> str:
    """As RFC 6901 has it for a pointer in a URI fragment."""
    token = str(key)[:128].replace("~", "~0").replace("/", "~1")
    return quote(token, safe="", errors="backslashreplace")
