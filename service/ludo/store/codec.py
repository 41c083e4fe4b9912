"""Stored values are MessagePack, laid out as the classes in `ludo.game` declare.

Raise FORMAT in any release that stores something that the release before would drop or fail to
read, and keep every older format readable here.
"""

from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec.msgpack import Decoder, Encoder
from msgspec.structs import replace

from ludo.game.events import Event
from ludo.game.game import Game
from ludo.game.hosted import HostedGame
from ludo.pacing import paced
from ludo.store.errors import NewerFormat, Unreadable
from ludo.store.receipts import Receipt

T = TypeVar("T")

FORMAT = 1

encode = Encoder().encode

_games = Decoder(HostedGame)
_events: Decoder[Event] = Decoder(Event)
_receipts = Decoder(Receipt)


def decode_game(stored_format: bytes | None, state: bytes) -> HostedGame:
    if not stored_format or not stored_format.isdigit():
        raise Unreadable("A stored game has no format version.")
    if int(stored_format) > FORMAT:
        raise NewerFormat(f"A game has format {int(stored_format)}; this release reads {FORMAT}.")
    return _decode(_games, state)


def encode_event(event: Event, game: Game) -> bytes:
    """Its time is counted from the game's creation, which saves a fifth of the log."""
    return encode(replace(event, at=event.at - game.created_at))


def decode_events(entries: Sequence[bytes], game: Game) -> list[Event]:
    events = (_decode(_events, entry) for entry in paced(entries))
    return [replace(event, at=event.at + game.created_at) for event in events]


def decode_receipt(data: bytes) -> Receipt:
    return _decode(_receipts, data)


def _decode(decoder: Decoder[T], data: bytes) -> T:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable(f"A stored value does not decode: {error}") from None
