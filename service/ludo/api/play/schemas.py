from typing import Any

from marshmallow import post_load

from ludo.api.games.requests import ActionRequest, external_id_field
from ludo.api.kit.fields import Text, Whole
from ludo.api.rules.schemas import color_field
from ludo.game.dice import MAX_SALT
from ludo.usecases.access import SeatChoice


class SeatActionRequest(ActionRequest):
    recurs = True

    color = color_field("The seat to act for, if the credential can act for several.")
    external_id = external_id_field("Another way to name that seat.")

    @post_load
    def _choose_seat(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        seat = SeatChoice(data.pop("color", None), data.pop("external_id", None))
        return {**data, "seat": seat}


class RollRequest(SeatActionRequest):
    salt = Text("Mixed into this roll, so that not even the operator can foresee it.", MAX_SALT)


class MoveRequest(SeatActionRequest):
    piece = Whole("The `piece` of one of the turn's legal moves.", (0, 3), required=True)
