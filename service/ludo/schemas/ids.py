"""The two ways in which a request names a player."""

from typing import Any

from ludo.schemas.fields import Text

MAX_EXTERNAL_ID = 255


def external_id_field(description: str, **options: Any) -> Text:
    return Text(description, MAX_EXTERNAL_ID, least=1, **options)


def player_id_field(description: str) -> Text:
    return Text(description, 64, least=1)
