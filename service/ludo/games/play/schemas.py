from typing import Any

from marshmallow import post_load

from ludo.game.dice import MAX_SALT
from ludo.games.access import SeatChoice
from ludo.games.requests import ActionRequestSchema
from ludo.schemas.base import BodySchema
from ludo.schemas.fields import Text, Whole
from ludo.schemas.ids import external_id_field, player_id_field
from ludo.schemas.rules import color_field


class SeatChoiceSchema(BodySchema):
    color = color_field("The seat to act for, if the credential can act for several.")
    external_id = external_id_field("Another way to name that seat.")
    player_id = player_id_field("Another way to name that seat.")

    @post_load
    def _choose_seat(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        seat = SeatChoice(*(data.pop(name, None) for name in SeatChoice._fields))
        return {**data, "seat": seat}


class SeatActionRequestSchema(ActionRequestSchema, SeatChoiceSchema):
    is_cached = True  # by the parser, so requests share what it loads and must not change it


class RollRequestSchema(SeatActionRequestSchema):
    salt = Text("Mixed into this roll, so that not even the operator can foresee it.", MAX_SALT)


class MoveRequestSchema(SeatActionRequestSchema):
    piece = Whole("The `piece` of one of the turn's legal moves.", (0, 3), required=True)
    die = Whole("That move's `die`. Needed only if the piece has several moves.", (1, 6))
