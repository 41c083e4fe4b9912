from marshmallow.fields import Nested

from ludo.api.games.requests import ActionRequestSchema, external_id_field
from ludo.api.games.schemas import ActionResultSchema
from ludo.game.seats import MAX_NAME, MAX_SEATS, MIN_SEATS
from ludo.schemas.base import BodySchema
from ludo.schemas.fields import Choice, Number, Text, Whole
from ludo.schemas.rules import RulesSchema, color_field
from ludo.schemas.setup import ClockSchema


class JoinRequestSchema(ActionRequestSchema):
    join_code = Text("Case, spaces and hyphens do not matter.", 64, required=True)
    name = Text("Shown to everyone who watches.", MAX_NAME)
    color = color_field("An open seat's. The first open seat if left out.")
    external_id = external_id_field("With an app key: the player to seat.")


class MatchmakingRequestSchema(BodySchema):
    seat_count = Whole("", (MIN_SEATS, MAX_SEATS), required=True)
    rules = Nested(RulesSchema)
    clock = Nested(ClockSchema)
    pool = Text("Any text. Only callers who send the same meet: a region, say, or a level.", 255)
    name = Text("Shown to everyone who watches.", MAX_NAME)
    external_id = external_id_field("With an app key: the player to seat.")
    bots_after_seconds = Number("Bots take the seats still open after this wait.", (0, 86_400))


class JoinedGameSchema(ActionResultSchema):
    """The token is shown only here, and again to a retry with the same idempotency key."""

    color = color_field("Your seat.", required=True)
    seat_token = Text(required=True)


class StartRequestSchema(ActionRequestSchema):
    open_seats = Choice(
        "What becomes of the open and invited seats.", ["drop", "bots"], required=True
    )
