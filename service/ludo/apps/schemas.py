from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, post_load
from marshmallow.fields import Nested

from ludo.apps.model import Right
from ludo.apps.queues import (
    LONGEST_QUEUE_NAME,
    MOST_QUEUES,
    QUEUE_WAIT_SECONDS,
    Queue,
    TableWanted,
    Wait,
)
from ludo.game.options import PUBLIC_CLOCK, Place
from ludo.game.seats import MAX_SEATS, MIN_SEATS, seat_count_fault
from ludo.http.parser import without_nulls
from ludo.schemas.base import BodySchema, DocumentSchema, ReplySchema
from ludo.schemas.fields import Choice, Flag, Many, Map, Number, Text, Whole
from ludo.schemas.options import options_schema, take_options
from ludo.schemas.rules import RulesSchema, with_arms_for
from ludo.settings import DAY

MOST_EMOTES = LONGEST_EMOTE = 64
MOST_POOLS = 256

GUESTS = "Whether anyone may sign up as its guest."
PUBLIC = "Whether everyone is shown each seat's `player_id` and `profile`."
RIGHTS = "What its players may do, besides using queues, joining and playing."
EMOTES = "All that its seats can send."


def take(data: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: data.pop(name) for name in names if name in data}


class SearchSchema(BodySchema):
    """What a matchmaking request and a queue have in common."""

    seat_count = Whole("Needed, unless a `queue` is named.", (MIN_SEATS, MAX_SEATS))
    rules = Nested(RulesSchema)
    pool = Text("Any text. Only callers who send the same meet: a region, say, or a level.", 255)
    party_size = Whole("You and your friends, for whom seats are kept.", (1, MAX_SEATS))
    wait_seconds = Number("The seat is freed after this long, unless you ask again.", (0.1, DAY))
    bots_after_seconds = Number("Bots take the seats still open after this wait.", (0, DAY))

    def prepare(self, data: dict[str, object]) -> dict[str, object]:
        return with_arms_for(data.get("seat_count"), data)

    @staticmethod
    def take_search(data: dict[str, Any]) -> tuple[TableWanted, Wait]:
        if "seat_count" not in data:
            raise ValidationError("Missing data for required field.", "seat_count")
        data.setdefault("clock", PUBLIC_CLOCK)
        data["options"] = take_options(data)
        table, wait = (
            TableWanted(**take(data, TableWanted._fields)),
            Wait(**take(data, Wait._fields)),
        )
        if fault := seat_count_fault(table.rules, table.seat_count):
            raise ValidationError(fault, "seat_count")
        if wait.party_size > table.seat_count:
            raise ValidationError(f"The table has only {table.seat_count} seats.", "party_size")
        return table, wait


class QueueSchema(SearchSchema, DocumentSchema, options_schema(Place.QUEUE)):  # type: ignore[misc]
    """A matchmaking request that the app has stored. `wait_seconds` is 60 if left out."""

    pools = Many(
        "The values of `pool` that a player may send. If left out, none on a ladder, and else any.",
        Text("", 255),
        (0, MOST_POOLS),
    )
    max_party_size = Whole(
        "The largest that a player may send. On a ladder: 2 with `teams` if left out, and else 1.",
        (1, MAX_SEATS),
    )
    rating_wait_seconds = Number(
        "On a ladder: how long a search that may move holds out for a close rating. `20` if left "
        "out.",
        (0, DAY),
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
