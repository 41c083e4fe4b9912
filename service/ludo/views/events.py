"""An event's public form, which is the same for everyone."""

from collections.abc import Sequence

from ludo.engine.moves import Move
from ludo.game import events
from ludo.game.events import Event
from ludo.pacing import paced
from ludo.views.json import Json, present, timestamp

# All but `seq` and `at`.
EVENT_FIELDS = (
    *("type", "color", "die", "salt", "reason", "winners"),
    *("kind", "name", "level", "rematch_id"),
    *("piece", "from", "to", "path", "captures", "extra_roll"),
)


def events_json(log: Sequence[Event], first_seq: int) -> list[Json]:
    return [event_json(event, seq) for seq, event in enumerate(paced(log), first_seq)]


def event_json(event: Event, seq: int) -> Json:
    json: Json = {"seq": seq, "type": event.type, "at": timestamp(event.at)}
    if isinstance(event, events.SeatEvent):
        json["color"] = event.color
    match event:
        case events.DieEvent():
            json |= present(die=event.die, salt=event.salt)
        case events.Moved():
            json |= move_json(event.move)
        case events.TurnPassed():
            json["reason"] = event.reason
        case events.GameFinished():
            json["winners"] = list(event.winners)
        case events.SeatJoined(seat=seat):
            json |= present(kind=seat.kind, name=seat.name, level=seat.level)
        case events.RematchCreated():
            json["rematch_id"] = event.rematch_id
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
