from marshmallow.fields import Float, Nested

from ludo.game.options import Place
from ludo.schemas.base import ReplySchema
from ludo.schemas.fields import Many, Text, Whole
from ludo.schemas.options import options_schema
from ludo.schemas.rules import RulesSchema


class LiveQueueSchema(ReplySchema, options_schema(Place.QUEUE, is_reply=True)):  # type: ignore[misc]
    """A queue, with its defaults filled in. `ladder` is the current one, with any period."""

    name = Text(required=True)
    waiting = Whole("The people who are seated at its tables, in all its pools.", required=True)
    seat_count = Whole(required=True)
    rules = Nested(RulesSchema, required=True)
    pools = Many("Those that a player may send, if the queue lists any.", Text())
    max_party_size = Whole("The largest that a player may send.", required=True)
    wait_seconds = Float(required=True)
    bots_after_seconds = Float()
    rating_wait_seconds = Float()


class LiveQueueListSchema(ReplySchema):
    items = Many("All of them, by name.", LiveQueueSchema, required=True)
