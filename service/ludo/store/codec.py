"""Stored values are MessagePack, laid out as their classes declare.

Raise FORMAT in any release that stores something that the release before would drop or fail to
read, and convert the older data in `ludo.migrations`.
"""

from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec.msgpack import Decoder, Encoder

from ludo.store.errors import NewerFormat, OlderFormat, Unreadable

T = TypeVar("T")

FORMAT = 3

encode = Encoder().encode


def decode(kind: type[T], data: bytes | msgspec.Raw) -> T:
    try:
        value: T = _decoder(cast(Any, kind)).decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable(f"A stored value does not decode: {error}") from None
    return value


def decode_state(kind: type[T], stored_format: bytes | None, state: bytes) -> T:
    if not stored_format or not stored_format.isdigit():
        raise Unreadable("A stored value has no format version.")
    if int(stored_format) > FORMAT:
        raise NewerFormat(f"A value has format {int(stored_format)}; this release reads {FORMAT}.")
    if int(stored_format) < FORMAT:
        raise OlderFormat
    return decode(kind, state)


@cache
def _decoder(kind: Any) -> Decoder[Any]:
    return Decoder(kind)
