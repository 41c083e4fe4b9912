from marshmallow.fields import Nested

from ludo.feed.model import FEED_TYPES
from ludo.game.game import Origin
from ludo.game.seats import SeatKind
from ludo.http.paging import PageQuerySchema, wait_field
from ludo.schemas.base import ReplySchema
from ludo.schemas.events import EventSchema
from ludo.schemas.fields import Choice, Flag, Many, QueryMany, Text, TextMap, Time, Whole
from ludo.schemas.results import ResultSchema
from ludo.schemas.rules import color_field


def event_types_field(kind: type[Many] = Many) -> Many:
    about = "Only these. If left out, all but `seat_invited` and those that begin with `player_`."
    return kind(about, Choice("", FEED_TYPES), (1, 64))


class FeedQuerySchema(PageQuerySchema):
    cursor = Text("An earlier `next_cursor`, or `now`. If left out, from the oldest event kept.")
    wait = wait_field()
    event_types = event_types_field(QueryMany)


class FeedSeatSchema(ReplySchema):
    color = color_field(required=True)
    kind = Choice("", SeatKind, required=True)
    external_id = Text()
    player_id = Text()


class SeatResultSchema(ResultSchema):
    kind = Choice("At the end, so `bot` if one had replaced its player.", SeatKind, required=True)
    external_id = Text()
    player_id = Text()
    left = Flag("Whether its person resigned, or was resigned.", required=True)


class FeedItemSchema(EventSchema):
    """An event, with what you need to know whose it is."""

    seq = Whole("Its place in its game. Only the `player_` types have none.")
    type = Choice("", FEED_TYPES, required=True)
    game_id = Text("Only the `player_` types have none.")
    metadata = TextMap("The game's.")
    external_id = Text("The seat's, or the player's.")
    player_id = Text("The seat's, or the player's.")
    is_test = Flag("Whether the game is a test game, whose dice may have been chosen.")
    created_by = Choice("A rematch is the `app`'s only if its key opened it.", Origin)
    kind = Choice("`seat_joined`. For `turn_started`, of whoever will play.", SeatKind)
    deadline = Time("`turn_started` or `your_turn`, for a person on a clock.")
    your_turn = Flag(
        "True if the game now waits for this seat's person, so notify them. It is on a "
        "`turn_started`, or with `auto_roll` on a `rolled`."
    )
    moved_to = Text("`seat_left`, if its player's search goes on: the id of their new game.")
    seats = Many(
        "`game_started`. Also `game_expired` and `game_deleted`, if the game was not over.",
        FeedSeatSchema,
    )
    results = Many("`game_finished`, `game_aborted`, `game_voided`.", SeatResultSchema)
    ladder = Text("`game_finished`, `game_voided`, if the game was rated.")
    ban_reason = Text("`player_banned`, if the ban has one.")
    banned_until = Time("`player_banned`, if the ban lifts by itself.")


class WebhookMessageSchema(ReplySchema):
    """The body that is POSTed to a webhook."""

    type = Choice("", FEED_TYPES, required=True)
    timestamp = Time("The event's `at`.", required=True)
    data = Nested(FeedItemSchema, required=True)


class FeedPageSchema(ReplySchema):
    items = Many("In order within each game.", FeedItemSchema, required=True)
    next_cursor = Text("Always there. Keep it, and send it as `cursor`.", required=True)
    has_more = Flag("Whether more can be read at once.", required=True)
