"""What callers send to create, read and end a game."""

from typing import Any

from marshmallow import ValidationError, post_load
from marshmallow.fields import Nested

from ludo.api.kit.fields import MAX_WHOLE, Choice, Flag, Many, QueryWhole, Text, TextMap, Whole
from ludo.api.kit.paging import PageQuery
from ludo.api.kit.schema import Body, Document, Query
from ludo.api.rules.schemas import Rules, color_field
from ludo.bots import Level
from ludo.engine.color import Color
from ludo.game import seats
from ludo.game.creation import Controls, GameRequest
from ludo.game.dice import MAX_PENDING
from ludo.game.game import Status
from ludo.game.options import MAX_BOT_DELAY_MS, MAX_CLOCK_SECONDS, PUBLIC_CLOCK, Options, Penalty
from ludo.game.options import Clock as ClockOptions
from ludo.game.seats import MAX_NAME, SeatKind

MAX_EXTERNAL_ID = 255
# The kinds of seat that each is for.
SEAT_FIELDS = {
    "name": (SeatKind.HUMAN, SeatKind.BOT),
    "external_id": (SeatKind.HUMAN,),
    "invited": (SeatKind.HUMAN,),
    "level": (SeatKind.BOT,),
}


def dice_field(description: str, **options: Any) -> Many:
    return Many(description, Whole(bounds=(1, 6)), (0, MAX_PENDING), **options)


def external_id_field(description: str, **options: Any) -> Text:
    return Text(description, MAX_EXTERNAL_ID, least=1, **options)


def _pieces_field() -> Many:
    return Many("", Whole(bounds=(-1, 56)), (1, 4))


class Position(Document):
    """Each piece's progress, by colour. -1 is the yard."""

    red = _pieces_field()
    green = _pieces_field()
    yellow = _pieces_field()
    blue = _pieces_field()

    def prepare(self, data: dict[str, object]) -> dict[str, object]:
        by_color: dict[str, object] = {}
        for name, pieces in data.items():
            if (color := name.strip().lower()) in by_color:
                raise ValidationError({name: ["This colour is listed twice."]})
            by_color[color] = pieces
        return by_color

    @post_load
    def _by_color(self, data: dict[str, list[int]], **_: Any) -> dict[Color, list[int]]:
        return {Color(name): pieces for name, pieces in data.items()}


class DiceControls(Body):
    """Fixes the dice and the time of a test game."""

    seed = Text("The dice secret is the SHA-256 of this, so the dice repeat in every release.")
    dice = dice_field("These rolls come first. With no `seed`, they are the only ones.")
    manual_clock = Flag("Time stands still until the host advances it.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Controls:
        return Controls(**data)


class GameControls(DiceControls):
    """Makes a test game: one whose dice and position can be fixed, and whose host may play."""

    position = Nested(Position)


class SeatRequest(Body):
    color = color_field("If left out: opposite the other of two, else the next free clockwise.")
    kind = Choice("`human` if left out.", seats.SeatKind)
    name = Text("Shown to everyone who watches.", MAX_NAME)
    external_id = external_id_field("Your own id for the player.")
    level = Choice("For a bot; `medium` if left out.", Level)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> seats.SeatRequest:
        return seat_request(data)


def seat_request(data: dict[str, Any]) -> seats.SeatRequest:
    kind = data.get("kind", SeatKind.HUMAN)
    for name, kinds in SEAT_FIELDS.items():
        if name in data and kind not in kinds:
            raise ValidationError(f"Only for a seat whose kind is {' or '.join(kinds)}.", name)
    if kind is SeatKind.BOT:
        data.setdefault("level", Level.MEDIUM)
    return seats.SeatRequest(**data)


class Clock(Document):
    """When time runs out, the service plays the rest of that turn as `medium`."""

    seconds = Whole("For each roll and each move.", (1, MAX_CLOCK_SECONDS), required=True)
    max_timeouts = Whole("The timeout in a row that brings `then`; 3 if left out.", (1, 1000))
    then = Choice("The seat resigns, or a bot replaces it; `resign` if left out.", Penalty)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> ClockOptions:
        return ClockOptions(**data)


def bot_delay_field() -> Whole:
    return Whole(
        "The pause before each roll and move of a bot; 0 if left out.", (0, MAX_BOT_DELAY_MS)
    )


def take_options(data: dict[str, Any]) -> Options:
    return Options(**{name: data.pop(name) for name in Options.__struct_fields__ if name in data})


class CreateGameRequest(Body):
    """Every field is optional: `{}` is four human seats under the `standard` rules."""

    rules = Nested(Rules)
    seats = Many(
        "Play goes clockwise from the first listed.",
        SeatRequest,
        (seats.MIN_SEATS, seats.MAX_SEATS),
    )
    auto_move = Flag("Play a forced move in the roll's own request. False if left out.")
    bot_delay_ms = bot_delay_field()
    clock = Nested(Clock)
    listed = Flag("Show it in the lobby, with a clock of 60 seconds unless you set one.")
    metadata = TextMap(
        "Your own notes, shown to the host. Keys are up to 64 characters.", 20, 64, 500
    )
    test = Nested(GameControls, attribute="controls")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> GameRequest:
        data["is_test"] = "controls" in data
        if data.get("listed"):
            if data["is_test"]:
                raise ValidationError("A test game cannot be listed. Leave one out.", "listed")
            data.setdefault("clock", PUBLIC_CLOCK)
        hosting = take_options(data)
        return GameRequest(**data, options=hosting)


class ActionRequest(Body):
    expected_version = Whole("Act only if the game is still at this version.", (0, MAX_WHOLE))


class VersionQuery(Query):
    version = QueryWhole("The game as it stood after this event, even mid-action.", (1, MAX_WHOLE))


class GamesQuery(PageQuery):
    status = Choice("Only games with this status.", Status)
    turn = Choice("Only games in which the player is to play.", ["mine"])
    external_id = external_id_field("With an app key: only this player's games.")
