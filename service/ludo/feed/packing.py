"""A feed item as it is stored: a header, which all of a seat's items share, and a body."""

import hashlib

from msgspec import Struct
from msgspec.structs import replace

from ludo.feed.model import FeedItem, FeedResult, FeedSeat, Notice
from ludo.game.events import Event
from ludo.game.game import Origin
from ludo.game.seats import SeatKind
from ludo.store import codec

HEADER_SPAN_MS = 2**31  # so that a time which is counted from a header takes four bytes


class Header(Struct, frozen=True, array_like=True):
    game_id: str | None
    since: int  # the items' times are counted from this
    metadata: dict[str, str] | bytes  # or the hash under which a long one is stored
    external_id: str | None
    player_id: str | None
    is_test: bool | None
    created_by: Origin | None


class Body(Struct, frozen=True, array_like=True, omit_defaults=True):
    header: bytes  # its hash
    seq: int | None
    event: Event | None
    kind: SeatKind | None = None
    deadline: int | None = None
    results: tuple[FeedResult, ...] | None = None
    ladder: str | None = None
    notice: Notice | None = None
    name: str | None = None
    your_turn: bool = False
    seats: tuple[FeedSeat, ...] | None = None


def split(item: FeedItem, metadata: dict[str, str] | bytes) -> tuple[bytes, Body]:
    since, event = item.what.at - item.what.at % HEADER_SPAN_MS, item.event
    ids = (item.external_id, item.player_id)
    header = codec.encode(
        Header(item.game_id, since, metadata, *ids, item.is_test, item.created_by)
    )
    return header, Body(
        hashlib.sha256(header).digest()[:8],
        item.seq,
        event and replace(event, at=event.at - since),
        item.kind,
        item.deadline and item.deadline - since,
        item.results,
        item.ladder,
        item.notice,
        item.name,
        item.your_turn,
        item.seats,
    )


def join(header: Header, body: Body, metadata: dict[str, str]) -> FeedItem:
    return FeedItem(
        header.game_id,
        body.seq,
        body.event and replace(body.event, at=body.event.at + header.since),
        metadata,
        header.external_id,
        header.player_id,
        body.notice,
        header.is_test,
        header.created_by,
        body.kind,
        body.deadline and body.deadline + header.since,
        body.results,
        body.ladder,
        body.name,
        body.your_turn,
        body.seats,
    )
