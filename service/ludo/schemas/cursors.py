"""Cursors are opaque to clients, and safe in a URL as they are."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import TypeVar

import msgspec

from ludo.errors import Invalid

T = TypeVar("T")


def encode(place: object) -> str:
    return urlsafe_b64encode(msgspec.msgpack.encode(place)).decode().rstrip("=")


def decode(cursor: str, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(urlsafe_b64decode(cursor + "=="), type=kind)
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise bad_cursor() from None


def bad_cursor() -> Invalid:
    return Invalid("#/cursor", "Must be the next_cursor of an earlier page, exactly as it came.")
