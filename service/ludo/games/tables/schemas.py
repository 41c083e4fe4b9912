from ludo.game.seats import MAX_NAME
from ludo.games.play.schemas import SeatChoiceSchema
from ludo.games.requests import ActionRequestSchema
from ludo.games.schemas import ActionResultSchema
from ludo.schemas.fields import Choice, Flag, Text
from ludo.schemas.ids import external_id_field, player_id_field
from ludo.schemas.rules import color_field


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


class JoinedGameSchema(ActionResultSchema):
    """The token is shown only here, and again to a retry with the same idempotency key."""

    color = color_field("Your seat.", required=True)
    seat_token = Text(required=True)
    party_code = Text("With `party_size`: your friends join by this, as by a join code.")
    renewed = Flag("In matchmaking: true if this carried on a search, and did not begin one.")


class StartRequestSchema(ActionRequestSchema):
    open_seats = Choice(
        "What becomes of the open and invited seats.", ["drop", "bots"], required=True
    )
