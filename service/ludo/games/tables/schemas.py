from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, post_load
from marshmallow.fields import Nested

from ludo.apps.queues import QueueChoice, TableWanted, Wait
from ludo.game.options import PUBLIC_CLOCK
from ludo.game.seats import MAX_NAME, MAX_SEATS, MIN_SEATS
from ludo.games.play.schemas import SeatChoiceSchema
from ludo.games.requests import ActionRequestSchema, external_id_field, player_id_field
from ludo.games.schemas import ActionResultSchema
from ludo.schemas import setup
from ludo.schemas.base import BodySchema
from ludo.schemas.fields import Choice, Number, Text, Whole
from ludo.schemas.rules import RulesSchema, color_field
from ludo.settings import DAY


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


class SearchSchema(BodySchema):
    """What a matchmaking request and a queue have in common."""

    seat_count = Whole("Needed, unless a `queue` is named.", (MIN_SEATS, MAX_SEATS))
    rules = Nested(RulesSchema)
    clock = Nested(setup.ClockSchema)
    time_limit_seconds = setup.time_limit_field()
    auto_move = setup.auto_move_field()
    auto_roll = setup.auto_roll_field()
    bot_delay_ms = setup.bot_delay_field()
    bot_level = setup.bot_level_field()
    on_resign = setup.on_resign_field()
    ladder = setup.ladder_field()
    pool = Text("Any text. Only callers who send the same meet: a region, say, or a level.", 255)
    party_size = Whole("You and your friends, for whom seats are kept.", (1, MAX_SEATS))
    wait_seconds = Number("The seat is freed after this long, unless you ask again.", (0.1, DAY))
    bots_after_seconds = Number("Bots take the seats still open after this wait.", (0, DAY))

    @staticmethod
    def take_search(data: dict[str, Any]) -> tuple[TableWanted, Wait]:
        if "seat_count" not in data:
            raise ValidationError("Missing data for required field.", "seat_count")
        data.setdefault("clock", PUBLIC_CLOCK)
        data["options"] = setup.take_options(data)
        table, wait = (
            TableWanted(**_take(data, TableWanted._fields)),
            Wait(**_take(data, Wait._fields)),
        )
        if table.seat_count < table.rules.fewest_seats:
            raise ValidationError("Teams need four seats.", "seat_count")
        if wait.party_size > table.seat_count:
            raise ValidationError(f"The table has only {table.seat_count} seats.", "party_size")
        return table, wait


class MatchmakingRequestSchema(SearchSchema):
    """Callers meet if they agree on the fields from `seat_count` to `pool`, or on a `queue`."""

    queue = Text("One of the app's. Only `pool`, `party_size` and who is asking go with it.", 64)
    name = Text("Shown to everyone who watches.", MAX_NAME)
    external_id = external_id_field("With an app key: the player to seat.")
    player_id = player_id_field("Another way to name that player.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        who = _take(data, ("name", "external_id", "player_id"))
        if "queue" not in data:
            return {**who, "wanted": self.take_search(data)}
        choice = QueueChoice(**_take(data, QueueChoice._fields))
        if data:
            raise ValidationError(
                {name: ["The queue decides this. Leave it out."] for name in data}
            )
        return {**who, "wanted": choice}


class JoinedGameSchema(ActionResultSchema):
    """The token is shown only here, and again to a retry with the same idempotency key."""

    color = color_field("Your seat.", required=True)
    seat_token = Text(required=True)
    party_code = Text("With `party_size`: your friends join by this, as by a join code.")


class StartRequestSchema(ActionRequestSchema):
    open_seats = Choice(
        "What becomes of the open and invited seats.", ["drop", "bots"], required=True
    )


def _take(data: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: data.pop(name) for name in names if name in data}
