from typing import Any

from marshmallow import post_load
from marshmallow.fields import Nested

from ludo.apps.model import Right
from ludo.apps.queues import QUEUE_WAIT_SECONDS, Queue
from ludo.game.seats import MAX_SEATS
from ludo.games.requests import metadata_field
from ludo.games.tables.schemas import SearchSchema
from ludo.http.parser import without_nulls
from ludo.schemas.base import BodySchema, DocumentSchema, ReplySchema
from ludo.schemas.fields import Choice, Flag, Many, Map, Text, Whole

MOST_EMOTES = LONGEST_EMOTE = 64
MOST_POOLS = 256
MOST_QUEUES = LONGEST_QUEUE_NAME = 64

GUESTS = "Whether anyone may sign up as its guest."
PUBLIC = "Whether everyone is shown each seat's `player_id` and `profile`."
RIGHTS = "What its players may do, besides using queues, joining and playing."
EMOTES = "All that its seats can send."


class QueueSchema(SearchSchema, DocumentSchema):
    """A matchmaking request that the app has stored. `wait_seconds` is 60 if left out."""

    metadata = metadata_field()
    pools = Many(
        "The values of `pool` that a player may send. If left out, none on a ladder, and else any.",
        Text("", 255),
        (0, MOST_POOLS),
    )
    max_party_size = Whole(
        "The largest that a player may send. On a ladder: 2 with `teams` if left out, and else 1.",
        (1, MAX_SEATS),
    )

    @post_load(pass_original=True)
    def _build(self, data: dict[str, Any], original: dict[str, Any], **_: Any) -> Queue:
        data.setdefault("wait_seconds", QUEUE_WAIT_SECONDS)
        pools, most = data.pop("pools", None), data.pop("max_party_size", None)
        return Queue(*self.take_search(data), without_nulls(original), pools, most)


class EditAppRequestSchema(BodySchema):
    """A field that is sent is replaced whole."""

    guests = Flag(GUESTS, attribute="allows_guests")
    public_players = Flag(PUBLIC)
    players_may = Many(RIGHTS, Choice("", Right), (0, 64))
    queues = Map("By name.", Nested(QueueSchema), MOST_QUEUES, LONGEST_QUEUE_NAME)
    emotes = Many(EMOTES, Text("", LONGEST_EMOTE, 1), (0, MOST_EMOTES))


class AppSchema(ReplySchema):
    id = Text("Public.", required=True)
    name = Text(required=True)
    guests = Flag(GUESTS, required=True)
    public_players = Flag(PUBLIC, required=True)
    players_may = Many(RIGHTS, Choice("", Right), required=True)
    queues = Map("By name, as they were sent.", Nested(QueueSchema), required=True)
    emotes = Many(EMOTES, Text(), required=True)
