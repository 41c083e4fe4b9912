"""An app's feed, read from where it was left."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Any, Literal, TypedDict

from ludo_client.errors import LudoError
from ludo_client.http import may_pass
from ludo_client.operations import AsyncApi
from ludo_client.storage import Store
from ludo_client.types import FeedItem

WAIT_SECONDS = 25
OUTAGE_SECONDS = 8
PAGE = 200


class FeedOptions(TypedDict, total=False):
    event_types: list[str]
    start: Literal["oldest", "now"]
    """Where to begin if nothing is stored. The default is `oldest`."""
    cursor: str
    """Where to begin, whatever is stored."""
    name: str
    """Each name has its own stored cursor."""
    wait: bool
    """With False, it ends once it has caught up."""


async def read_feed(
    api: AsyncApi, store: Store, options: FeedOptions
) -> AsyncGenerator[FeedItem, None]:
    """An item counts as handled once the next one is asked for."""
    if unknown := options.keys() - FeedOptions.__annotations__.keys():
        raise TypeError(f"The feed has no option {', '.join(sorted(unknown))}.")
    event_types, waits = options.get("event_types"), options.get("wait", True)
    name = f"feed.{options.get('name') or ','.join(sorted(event_types or ['all']))}"
    stored = {} if options.get("cursor") else store.read(name) or {}
    start = "now" if options.get("start") == "now" else None
    cursor = options.get("cursor") or stored.get("cursor") or start
    # Of the page at the cursor, whose order can differ when it is read again.
    handled = set(stored.get("handled", []))
    query: Any = {"event_types": event_types, "limit": PAGE}
    while True:
        # `now` must become a cursor at once, or a retry would mean a later time.
        query |= {"cursor": cursor, "wait": WAIT_SECONDS if waits and cursor != "now" else 0}
        try:
            page = await api.read_feed(**query).first_page()
        except LudoError as error:
            if not (waits and may_pass(error)):
                raise
            await asyncio.sleep(error.retry_after or OUTAGE_SECONDS)
            continue
        for item in [item for item in page["items"] if _id_of(item) not in handled]:
            yield item
            handled.add(_id_of(item))
            store.write(name, {"cursor": cursor, "handled": list(handled)})
        handled -= set(map(_id_of, page["items"]))
        cursor = page["next_cursor"]
        store.write(name, {"cursor": cursor, "handled": list(handled)})
        if not waits and not page["has_more"]:
            return


def _id_of(item: FeedItem) -> str:
    """Invitations share a `seq`, as two events can after a rewind. A player's items have none."""
    subject = item.get("game_id") or item.get("player_id")
    return f"{subject} {item.get('seq')} {item['type']} {item.get('color')} {item['at']}"
