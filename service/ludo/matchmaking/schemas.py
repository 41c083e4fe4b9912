from typing import Any

from marshmallow import ValidationError, post_load

from ludo.apps.queues import QueueChoice
from ludo.apps.schemas import SearchSchema, take
from ludo.game.options import Place
from ludo.game.seats import MAX_NAME
from ludo.schemas.fields import Flag, Text
from ludo.schemas.ids import external_id_field, player_id_field
from ludo.schemas.options import options_schema


class MatchmakingRequestSchema(SearchSchema, options_schema(Place.SEARCH)):  # type: ignore[misc]
    """Callers meet if they agree on `seat_count`, `rules`, the options and `pool`, or a `queue`."""

    queue = Text("One of the app's. It decides all but who asks, and their `pool` and party.", 64)
    may_move = Flag(
        "Asking again may answer with a seat at another table. On a ladder, only such a search "
        "holds out for a close rating. It needs a player, and a party is never moved."
    )
    name = Text("Shown to everyone who watches.", MAX_NAME)
    external_id = external_id_field("With an app key: the player to seat.")
    player_id = player_id_field("Another way to name that player.")

    def prepare(self, data: dict[str, object]) -> dict[str, object]:
        return super().prepare(data) if data.get("queue") is None else data

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        who = take(data, ("may_move", "name", "external_id", "player_id"))
        if "queue" not in data:
            return {**who, "wanted": self.take_search(data)}
        choice = QueueChoice(**take(data, QueueChoice._fields))
        if data:
            raise ValidationError(
                {name: ["The queue decides this. Leave it out."] for name in data}
            )
        return {**who, "wanted": choice}
