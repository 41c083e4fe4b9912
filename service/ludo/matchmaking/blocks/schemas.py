from typing import Any

from marshmallow import ValidationError, validates_schema

from ludo.schemas.base import BodySchema, ReplySchema
from ludo.schemas.fields import Many, Text, Time
from ludo.schemas.ids import player_id_field
from ludo.schemas.rules import color_field


class BlockRequestSchema(BodySchema):
    """Send either `player_id`, or `game_id` and `color`."""

    player_id = player_id_field("Whom to block.")
    game_id = Text("A game in which the blocking player has had a seat.", 64)
    color = color_field("The seat there of whom to block.")

    @validates_schema
    def _check(self, data: dict[str, Any], **_: Any) -> None:
        if data.keys() not in ({"player_id"}, {"game_id", "color"}):
            raise ValidationError("Send either player_id, or game_id and color.")


class BlockSchema(ReplySchema):
    id = Text(required=True)
    name = Text("The blocked player's.")
    player_id = Text("Shown to the app; with `public_players`, to the player too.")
    external_id = Text("Shown to the app.")
    created_at = Time(required=True)


class BlockListSchema(ReplySchema):
    items = Many("All of them, newest first.", BlockSchema, required=True)
