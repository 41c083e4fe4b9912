"""Every event of every game of an app, by cursor."""

import time
from collections.abc import Collection
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from ludo.context import Context
from ludo.errors import Code, Refusal
from ludo.feed import storage
from ludo.feed.model import FeedItem, is_wanted
from ludo.feed.storage import EntryId, FeedEntry
from ludo.pacing import Pacer
from ludo.schemas import cursors
from ludo.store.keys import SHARDS
from ludo.store.listeners import Listener

MOST_SKIPPED = 2000  # in one read, of the types that were not asked for
RECHECK_SECONDS = 5.0  # in case a wake-up is lost

Number = Annotated[int, Meta(ge=-(2**48), le=2**48)]


class FeedCursor(Struct, frozen=True, array_like=True):
    app_id: str
    as_of: Number  # nothing unread is older
    # By shard, the last entry read. Its time is counted back from `as_of`, to keep URLs short.
    places: Annotated[list[tuple[Number, Number]], Meta(min_length=SHARDS, max_length=SHARDS)]


class FeedPage(NamedTuple):
    items: list[FeedItem]
    next_cursor: str
    has_more: bool


def read(
    context: Context, limit: int, cursor: str | None = None, event_types: Collection[str] = ()
) -> FeedPage:
    app_id, database = context.require_app(), context.services.database
    as_of = database.now()
    places = _places(context, app_id, cursor, as_of)
    wanted: list[FeedEntry] = []
    has_more = False
    for count, entry in enumerate(
        Pacer().through(storage.read(database, app_id, places, limit + 1))
    ):
        if has_more := len(wanted) == limit or count - len(wanted) == MOST_SKIPPED:
            as_of = min(as_of, entry.id.time)
            break
        places[entry.shard] = entry.id
        if is_wanted(entry.type, event_types):
            wanted.append(entry)
    packed = [(as_of - time, number) if time else (0, -1) for time, number in places]
    items = storage.items_of(database, app_id, wanted)
    return FeedPage(items, cursors.encode(FeedCursor(app_id, as_of, packed)), has_more)


def await_items(
    context: Context,
    listener: Listener,
    seconds: int,
    limit: int,
    cursor: str,
    event_types: Collection[str] = (),
) -> FeedPage:
    until = time.monotonic() + seconds
    while True:
        with listener.registry.turn_to_read():
            page = read(context, limit, cursor, event_types)
        if page.items or not listener.is_open or time.monotonic() >= until:
            return page
        cursor = page.next_cursor
        if not page.has_more:
            listener.wait(min(until - time.monotonic(), RECHECK_SECONDS))


def _places(context: Context, app_id: str, cursor: str | None, now: int) -> list[EntryId]:
    kept_ms = context.services.settings.feed_retention_seconds * 1000
    oldest = now - kept_ms
    if cursor is None:
        return [EntryId(oldest)] * SHARDS
    if cursor == "now":
        return storage.ends(context.services.database, app_id)
    known = cursors.decode(cursor, FeedCursor)
    if known.app_id != app_id:
        raise cursors.bad_cursor()
    # Without some grace, a reader who starts at the oldest event would be too late for page two.
    if known.as_of < oldest - min(kept_ms, storage.MARGIN_MS) // 2:
        detail = "Events this old are gone. Take cursor=now, then list your games to catch up."
        raise Refusal(Code.CURSOR_EXPIRED, detail)
    return [
        EntryId(max(known.as_of - ago, 0), n) if n >= 0 else EntryId(0) for ago, n in known.places
    ]
