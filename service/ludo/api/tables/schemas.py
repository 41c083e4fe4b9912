from ludo.api.games.requests import ActionRequest
from ludo.api.games.schemas import ActionResult
from ludo.api.kit.fields import Choice, Text
from ludo.api.rules.schemas import color_field
from ludo.game.seats import MAX_NAME


class JoinRequest(ActionRequest):
    join_code = Text("Case, spaces and hyphens do not matter.", 64, required=True)
    name = Text("Shown to everyone who watches.", MAX_NAME)
    color = color_field("An open seat's. The first open seat if left out.")


class JoinedGame(ActionResult):
    """The token is shown only here, and again to a retry with the same idempotency key."""

    color = color_field("Your seat.", required=True)
    seat_token = Text(required=True)


class StartRequest(ActionRequest):
    open_seats = Choice(
        "What becomes of the open and invited seats.", ["drop", "bots"], required=True
    )
