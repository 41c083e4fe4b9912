from typing import Any

from marshmallow import pre_load

from ludo.accounts.feed import FEED_TYPES
from ludo.api.http.paging import PageQuerySchema
from ludo.api.live.schemas import wait_field
from ludo.schemas.base import ReplySchema
from ludo.schemas.events import EventSchema
from ludo.schemas.fields import Choice, Flag, Many, Text, TextMap


def event_types_field() -> Many:
    return Many("Only these; all if left out.", Choice("", FEED_TYPES), (1, 64))


class FeedQuerySchema(PageQuerySchema):
    cursor = Text("An earlier `next_cursor`, or `now`. If left out, from the oldest event kept.")
    wait = wait_field()
    event_types = event_types_field()

    @pre_load
    def _split(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """The parameter may be repeated, or hold several with commas between."""
        if "event_types" in data:
            return {**data, "event_types": data["event_types"].split(",")}
        return data


class FeedItemSchema(EventSchema):
    """An event, with what you need to know whose it is."""

    type = Choice("", FEED_TYPES, required=True)
    game_id = Text(required=True)
    metadata = TextMap("The game's.")
    external_id = Text("The seat's.")
    player_id = Text("The seat's.")


class FeedPageSchema(ReplySchema):
    items = Many("In order within each game.", FeedItemSchema, required=True)
    next_cursor = Text("Always there. Keep it, and send it as `cursor`.", required=True)
    has_more = Flag("Whether more can be read at once.", required=True)
