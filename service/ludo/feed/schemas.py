from typing import Any

from marshmallow import pre_load
from marshmallow.fields import Nested

from ludo.feed.model import FEED_TYPES
from ludo.game.game import Origin
from ludo.game.seats import SeatKind
from ludo.http.paging import PageQuerySchema, wait_field
from ludo.schemas.base import ReplySchema
from ludo.schemas.events import EventSchema
from ludo.schemas.fields import Choice, Flag, Many, Text, TextMap, Time
from ludo.schemas.results import ResultSchema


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


class SeatResultSchema(ResultSchema):
    kind = Choice("At the end, so `bot` if one had replaced its player.", SeatKind, required=True)
    external_id = Text()
    player_id = Text()
    left = Flag("Whether its person resigned, or was resigned.", required=True)


class FeedItemSchema(EventSchema):
    """An event, with what you need to know whose it is."""

    type = Choice("", FEED_TYPES, required=True)
    game_id = Text(required=True)
    metadata = TextMap("The game's.")
    external_id = Text("The seat's.")
    player_id = Text("The seat's.")
    is_test = Flag("Whether the game is a test game, whose dice may have been chosen.")
    created_by = Choice("A rematch is the `app`'s only if its key opened it.", Origin)
    kind = Choice("`seat_joined`. For `turn_started`, of whoever will play.", SeatKind)
    deadline = Time("`turn_started`, for a person on a clock.")
    results = Many("`game_finished`, `game_aborted`.", SeatResultSchema)
    ladder = Text("`game_finished`, if the game is rated.")


class WebhookMessageSchema(ReplySchema):
    """The body that is POSTed to a webhook."""

    type = Choice("", FEED_TYPES, required=True)
    timestamp = Time("The event's `at`.", required=True)
    data = Nested(FeedItemSchema, required=True)


class FeedPageSchema(ReplySchema):
    items = Many("In order within each game.", FeedItemSchema, required=True)
    next_cursor = Text("Always there. Keep it, and send it as `cursor`.", required=True)
    has_more = Flag("Whether more can be read at once.", required=True)
