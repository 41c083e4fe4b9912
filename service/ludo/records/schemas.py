"""Reading a record, whether it is imported or verified."""

import re
from typing import Any

from marshmallow import ValidationError, post_load
from marshmallow.fields import Nested

from ludo.bots import Level
from ludo.game import seats
from ludo.game.creation import Controls, GameRequest
from ludo.game.game import LONGEST_LOG
from ludo.game.options import Place
from ludo.game.seats import MAX_NAME
from ludo.records.export import FORMAT, FORMAT_VERSION
from ludo.records.record import Record
from ludo.schemas.base import DocumentSchema
from ludo.schemas.events import EventSchema
from ludo.schemas.fields import MAX_WHOLE, Choice, Flag, Many, Text, Unread, Whole
from ludo.schemas.options import options_schema, take_options
from ludo.schemas.rules import RulesSchema, color_field, home_open_field, with_arms_for
from ludo.schemas.setup import PositionSchema, seat_request

SEQ = (1, LONGEST_LOG)


class RecordSeatSchema(DocumentSchema):
    color = color_field(required=True)
    kind = Choice("", seats.SeatKind, required=True)
    name = Text("", MAX_NAME)
    level = Choice("A bot's.", Level)
    invited = Flag("It was kept for someone who had not joined yet.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> seats.SeatRequest:
        return seat_request(data)


class RollRangeSchema(DocumentSchema):
    """Roll numbers, counted from 1."""

    first = Whole("", SEQ, required=True)
    last = Whole("", SEQ, required=True)

    @post_load
    def _build(self, data: dict[str, int], **_: Any) -> range:
        return range(data["first"], data["last"] + 1)


class RecordDiceSchema(DocumentSchema):
    commitment = Text("The SHA-256 of the secret, in hex.", required=True)
    secret = Text("In hex, once the game is over.")
    scripted = Many(
        "In a test game: the rolls that were not the secret's.",
        RollRangeSchema,
        (0, LONGEST_LOG // 2),
    )

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        for name in ("commitment", "secret"):
            if name in data and not re.fullmatch("[0-9a-fA-F]{64}", data[name]):
                raise ValidationError("Must be 64 hex digits.", name)
        return {
            "commitment": data["commitment"].lower(),
            "secret": bytes.fromhex(data["secret"]) if "secret" in data else None,
            "scripted": data.get("scripted", ()),
        }


class RecordSchema(DocumentSchema, options_schema(Place.RECORD)):  # type: ignore[misc]
    """A whole game in one document. It holds no credential, and no secret of a game in play."""

    format = Text(f"`{FORMAT}`.", required=True)
    format_version = Whole(
        "Every release reads the versions before it.", (1, MAX_WHOLE), required=True
    )
    game_id = Text(required=True)
    version = Whole("The `seq` of its last event.", SEQ, required=True)
    is_test = Flag(required=True)
    rules = Nested(RulesSchema, required=True)
    auto_move = Flag(required=True)  # the one option that every release has written and required
    seats = Many(
        "As they were at creation, in play order.",
        RecordSeatSchema,
        (seats.MIN_SEATS, seats.MAX_SEATS),
        required=True,
    )
    position = Nested(PositionSchema, required=True)
    custom_position = Flag("Whether `position` was chosen, which skips a roll-off.", required=True)
    home_open = home_open_field()
    dice = Nested(RecordDiceSchema, required=True)
    events = Unread("All of them.", EventSchema, SEQ, required=True)

    def prepare(self, data: dict[str, object]) -> dict[str, object]:
        """Says what else a foreign document is, before its fields can be found wanting."""
        if data.get("format") != FORMAT:
            raise ValidationError(f"This is not a Ludo record. {_what_it_is(data)}")
        if type(version := data.get("format_version")) is int and version > FORMAT_VERSION:
            reason = f"This release reads records up to version {FORMAT_VERSION}. Use a newer one."
            raise ValidationError(reason, "format_version")
        return data if data.get("rules") is None else with_arms_for(data.get("seats"), data)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Record:
        custom, home_open = data["custom_position"], data.get("home_open", ())
        opening = list(data["rules"].opening_pieces)
        if not custom and any(pieces != opening for pieces in data["position"].values()):
            reason = f"Pieces begin at {opening} under these rules, unless custom_position is true."
            raise ValidationError(reason, "position")
        if not data["is_test"] and (custom or home_open or data["dice"]["scripted"]):
            raise ValidationError(
                "Only a test game has scripted dice or a chosen position.", "is_test"
            )
        options = take_options(data)
        controls = Controls(position=data["position"] if custom else None, home_open=home_open)
        request = GameRequest(data["rules"], data["seats"], options, controls)
        return Record(request, data["version"], events=data["events"], **data["dice"])


def _what_it_is(data: dict[str, object]) -> str:
    if "code" in data and "detail" in data:
        return "It is an error reply: the download failed."
    if "game" in data or "winners" in data:
        return "It is a game as the API shows it. Fetch /v1/games/{id}/record instead."
    return f'A record has "format": "{FORMAT}".'
