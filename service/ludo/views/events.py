"""An event's public form, which is the same for everyone."""

from collections.abc import Sequence
from functools import cache

from ludo.engine.moves import Move
from ludo.game.events import Event, Moved, SeatJoined
from ludo.pacing import paced
from ludo.schemas.events import EVENT_FIELDS
from ludo.views.json import Json, present, timestamp


def events_json(log: Sequence[Event], first_seq: int) -> list[Json]:
    return [event_json(event, seq) for seq, event in enumerate(paced(log), first_seq)]


def event_json(event: Event, seq: int) -> Json:
    json: Json = {"seq": seq, "type": event.type, "at": timestamp(event.at)}
    for name in _public_fields(type(event)):
        if (value := getattr(event, name)) is not None:
            json[name] = list(value) if isinstance(value, tuple) else value
    # Events are flat, so what these two hold is spread out.
    if isinstance(event, Moved):
        json |= move_json(event.move)
    elif isinstance(event, SeatJoined):
        json |= present(kind=event.seat.kind, name=event.seat.name, level=event.seat.level)
    return json


def move_json(move: Move) -> Json:
    return {
        "piece": move.piece,
        "from": move.origin,
        "to": move.target,
        "path": list(move.path),
        "captures": [{"color": color, "piece": piece} for color, piece in move.captures],
        "extra_roll": move.extra_roll,
    }


@cache
def _public_fields(kind: type[Event]) -> list[str]:
    """Those that the schema describes, so that nothing is shown by accident."""
    return [name for name in kind.__struct_fields__ if name in EVENT_FIELDS and name != "at"]
