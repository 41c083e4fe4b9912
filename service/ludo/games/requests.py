"""What callers send to create, read and end a game."""

from typing import Any

from marshmallow import ValidationError, post_load
from marshmallow.fields import Nested

from ludo.apps.queues import LONGEST_QUEUE_NAME
from ludo.bots import Level
from ludo.game import seats
from ludo.game.creation import Controls, GameRequest
from ludo.game.dice import MAX_PENDING
from ludo.game.game import Status
from ludo.game.options import PUBLIC_CLOCK, Place
from ludo.game.seats import MAX_NAME
from ludo.games.model import NOBODY, Person
from ludo.http.paging import PageQuerySchema
from ludo.schemas.base import BodySchema, QuerySchema
from ludo.schemas.fields import MAX_WHOLE, Choice, Flag, Many, QueryWhole, Text, Whole
from ludo.schemas.ids import external_id_field, player_id_field
from ludo.schemas.options import metadata_field, options_schema, take_options
from ludo.schemas.rules import RulesSchema, color_field, home_open_field, with_arms_for
from ludo.schemas.setup import PositionSchema, seat_request


def dice_field(description: str, **options: Any) -> Many:
    return Many(description, Whole(bounds=(1, 6)), (0, MAX_PENDING), **options)


class DiceControlsSchema(BodySchema):
    """Fixes the dice and the time of a test game."""

    seed = Text("The dice secret is the SHA-256 of this, so the dice repeat in every release.")
    dice = dice_field("These rolls come first. With no `seed`, they are the only ones.")
    manual_clock = Flag("Time stands still until the host advances it.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Controls:
        return Controls(**data)


class GameControlsSchema(DiceControlsSchema):
    """Makes a test game: one whose dice and position can be fixed, and whose host may play."""

    position = Nested(PositionSchema)
    home_open = home_open_field()


class SeatRequestSchema(BodySchema):
    color = color_field("If left out: spread evenly round the board, or else the next free one.")
    kind = Choice("`human` if left out.", seats.SeatKind)
    name = Text("Shown to everyone who watches.", MAX_NAME)
    external_id = external_id_field("Your own id for the player.")
    player_id = player_id_field("With an app key: one of its players.")
    invited = Flag("Keep the seat for its person. The game waits until they join.")
    level = Choice("For a bot; `medium` if left out.", Level)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> tuple[seats.SeatRequest, Person]:
        return seat_request(data), Person(
            data.get("name"), data.get("player_id"), data.get("external_id")
        )


class CreateGameRequestSchema(BodySchema, options_schema(Place.CREATE)):  # type: ignore[misc]
    """Every field is optional: `{}` is four human seats under the `standard` rules."""

    rules = Nested(RulesSchema)
    seats = Many(
        "Play goes clockwise from the first listed.",
        SeatRequestSchema,
        (seats.MIN_SEATS, seats.MAX_SEATS),
    )
    test = Nested(GameControlsSchema, attribute="controls")

    def prepare(self, data: dict[str, object]) -> dict[str, object]:
        return with_arms_for(data.get("seats"), data)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        data["is_test"] = "controls" in data
        if data.get("listed"):
            if data["is_test"]:
                raise ValidationError("A test game cannot be listed. Leave one out.", "listed")
            data.setdefault("clock", PUBLIC_CLOCK)
        hosting = take_options(data)
        wanted, roster = zip(
            *data.pop("seats", [(seats.SeatRequest(), NOBODY)] * seats.USUAL_SEATS), strict=True
        )
        return {"request": GameRequest(**data, seats=wanted, options=hosting), "roster": roster}


class ActionRequestSchema(BodySchema):
    expected_version = Whole("Act only if the game is still at this version.", (0, MAX_WHOLE))


class EditGameRequestSchema(ActionRequestSchema):
    """A field that is sent is replaced whole."""

    metadata = metadata_field()


class VersionQuerySchema(QuerySchema):
    version = QueryWhole("The game as it stood after this event, even mid-action.", (1, MAX_WHOLE))


class GamesQuerySchema(PageQuerySchema):
    status = Choice("Only games with this status.", Status)
    turn = Choice("Only games in which the player is to play.", ["mine"])
    external_id = external_id_field("With an app key: only this player's games.")
    player_id = player_id_field("Another way to name that player.")
    ladder = Text("Only games on this ladder, named as they show it.", 128, least=1)
    queue = Text("Only games from this queue.", LONGEST_QUEUE_NAME)
    idle_seconds = QueryWhole(
        "Only games with no event for so long. Those that are over need `status` too.",
        (0, MAX_WHOLE),
    )
