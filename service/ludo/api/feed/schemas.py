from typing import Any

from marshmallow import pre_load

from ludo.api.games.schemas import Event
from ludo.api.kit.fields import Choice, Flag, Many, Text, TextMap
from ludo.api.kit.paging import PageQuery
from ludo.api.kit.schema import Reply
from ludo.api.live.schemas import wait_field
from ludo.game.feed import FEED_TYPES


def event_types_field() -> Many:
    return Many("Only these; all if left out.", Choice("", FEED_TYPES), (1, 64))


class FeedQuery(PageQuery):
    cursor = Text("An earlier `next_cursor`, or `now`. If left out, from the oldest event kept.")
    wait = wait_field()
    event_types = event_types_field()

    @pre_load
    def _split(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """The parameter may be repeated, or hold several with commas between."""
        if "event_types" in data:
            return {**data, "event_types": data["event_types"].split(",")}
        return data


class FeedItem(Event):
    """An event, with what you need to know whose it is."""

    type = Choice("", FEED_TYPES, required=True)
    game_id = Text(required=True)
    metadata = TextMap("The game's.")
    external_id = Text("The seat's.")
    player_id = Text("The seat's.")


class FeedPage(Reply):
    items = Many("In order within each game.", FeedItem, required=True)
    next_cursor = Text("Always there. Keep it, and send it as `cursor`.", required=True)
    has_more = Flag("Whether more can be read at once.", required=True)
