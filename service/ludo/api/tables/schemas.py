from typing import Any

from marshmallow import post_load
from marshmallow.fields import Nested

from ludo.api.games.requests import ActionRequestSchema, external_id_field, player_id_field
from ludo.api.games.schemas import ActionResultSchema
from ludo.api.play.schemas import SeatChoiceSchema
from ludo.game.options import PUBLIC_CLOCK
from ludo.game.seats import MAX_NAME, MAX_SEATS, MIN_SEATS
from ludo.schemas import setup
from ludo.schemas.base import BodySchema
from ludo.schemas.fields import Choice, Number, Text, Whole
from ludo.schemas.rules import RulesSchema, color_field
from ludo.settings import DAY
from ludo.usecases.tables.matchmaking import TableWanted, Wait


class JoinByIdRequestSchema(ActionRequestSchema, SeatChoiceSchema):
    name = Text("Shown to everyone who watches.", MAX_NAME)
    color = color_field("An open seat's. The first open seat if left out.")
    external_id = external_id_field("With an app key: the player to seat.")
    player_id = player_id_field("Another way to name that player.")


class JoinRequestSchema(JoinByIdRequestSchema):
    join_code = Text(
        "Or a party code, or a link that holds one. Case, spaces and punctuation do not matter.",
        2000,
        required=True,
    )


class MatchmakingRequestSchema(BodySchema):
    """Callers meet if they agree on the fields from `seat_count` to `pool`."""

    seat_count = Whole("", (MIN_SEATS, MAX_SEATS), required=True)
    rules = Nested(RulesSchema)
    clock = Nested(setup.ClockSchema)
    auto_move = setup.auto_move_field()
    auto_roll = setup.auto_roll_field()
    bot_delay_ms = setup.bot_delay_field()
    bot_level = setup.bot_level_field()
    on_resign = setup.on_resign_field()
    pool = Text("Any text. Only callers who send the same meet: a region, say, or a level.", 255)
    name = Text("Shown to everyone who watches.", MAX_NAME)
    external_id = external_id_field("With an app key: the player to seat.")
    player_id = player_id_field("Another way to name that player.")
    party_size = Whole("You and your friends, for whom seats are kept.", (1, MAX_SEATS))
    wait_seconds = Number("The seat is freed after this long, unless you ask again.", (0.1, DAY))
    bots_after_seconds = Number("Bots take the seats still open after this wait.", (0, DAY))

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        data.setdefault("clock", PUBLIC_CLOCK)
        data["options"] = setup.take_options(data)
        table = TableWanted(
            **{name: data.pop(name) for name in TableWanted._fields if name in data}
        )
        wait = Wait(**{name: data.pop(name) for name in Wait._fields if name in data})
        return {**data, "table": table, "wait": wait}


class JoinedGameSchema(ActionResultSchema):
    """The token is shown only here, and again to a retry with the same idempotency key."""

    color = color_field("Your seat.", required=True)
    seat_token = Text(required=True)
    party_code = Text("With `party_size`: your friends join by this, as by a join code.")


class StartRequestSchema(ActionRequestSchema):
    open_seats = Choice(
        "What becomes of the open and invited seats.", ["drop", "bots"], required=True
    )
