"""What callers are shown of an event. A field of an event is public once it is described here."""

from collections.abc import Sequence
from functools import cache
from typing import get_args

from ludo.bots import Level
from ludo.engine.moves import Move
from ludo.engine.turn import PassReason
from ludo.game.events import Actor, EndReason, Event, Moved, SeatJoined
from ludo.game.seats import NameAt, SeatKind
from ludo.pacing import paced
from ludo.schemas.base import ReplySchema
from ludo.schemas.fields import Choice, Flag, Many, Text, Time, Whole
from ludo.schemas.json import Json, present, timestamp
from ludo.schemas.rules import color_field

EVENT_TYPES = [kind.type for kind in get_args(Event)]


class CaptureSchema(ReplySchema):
    color = color_field(required=True)
    piece = Whole(required=True)


class MoveSchema(ReplySchema):
    piece = Whole(required=True)
    origin = Whole("Its progress before.", data_key="from", required=True)
    to = Whole("Its progress after.", required=True)
    path = Many("Each progress stepped on, to animate; `[0]` on entering.", Whole(), required=True)
    captures = Many(
        "The pieces sent back: to their yards, unless `captured_to` says otherwise.",
        CaptureSchema,
        required=True,
    )
    extra_roll = Flag("Whether the same seat is owed a roll once it is made.", required=True)
    die = Whole("With `two` or `stacked` dice: the face that it spends.")


class EventSchema(ReplySchema):
    """One flat shape for every type of event. Ignore types and fields that you do not know."""

    seq = Whole("Counts from 1, without gaps.", required=True)
    type = Choice("", EVENT_TYPES, required=True)
    at = Time(required=True)
    color = color_field("The seat that it concerns.")
    die = Whole("`rolled`, `rolled_for_start`; with `two` or `stacked` dice, `moved` too.")
    salt = Text("`rolled`, if one was sent.")
    piece = Whole("`moved`.")
    origin = Whole("`moved`.", data_key="from")
    to = Whole("`moved`.")
    path = Many("`moved`.", Whole())
    captures = Many("`moved`.", CaptureSchema)
    extra_roll = Flag("`moved`.")
    reason = Choice("`turn_passed`.", PassReason)
    winners = Many("`game_finished`.", color_field())
    kind = Choice("`seat_joined`.", SeatKind)
    name = Text("`seat_joined`, if the seat has one.")
    level = Choice("`seat_joined`, for a bot.", Level)
    by = Choice("`seat_resigned`, `seat_replaced`, `game_aborted`: who brought it about.", Actor)
    end_reason = Choice("`game_finished`, `game_aborted`.", EndReason)
    left = Flag("`seat_replaced`: true if its person has left for good.")
    rematch_id = Text("`rematch_created`.")


EVENT_FIELDS = [field.data_key or name for name, field in EventSchema().fields.items()]


def events_json(log: Sequence[Event], first_seq: int, name_at: NameAt) -> list[Json]:
    return [event_json(event, seq, name_at) for seq, event in enumerate(paced(log), first_seq)]


def event_json(event: Event, seq: int, name_at: NameAt) -> Json:
    json: Json = {"seq": seq, "type": event.type, "at": timestamp(event.at)}
    for name in _public_fields(type(event)):
        if (value := getattr(event, name)) is not None:
            json[name] = list(value) if isinstance(value, tuple) else value
    # Events are flat, so what these two hold is spread out.
    if isinstance(event, Moved):
        json |= move_json(event.move)
    elif isinstance(event, SeatJoined):
        json |= present(kind=event.seat.kind, name=name_at(event.seat), level=event.seat.level)
    return json


def move_json(move: Move) -> Json:
    json = {
        "piece": move.piece,
        "from": move.origin,
        "to": move.target,
        "path": list(move.path),
        "captures": [{"color": color, "piece": piece} for color, piece in move.captures],
        "extra_roll": move.extra_roll,
    }
    return json | {"die": move.die} if move.die else json


@cache
def _public_fields(kind: type[Event]) -> list[str]:
    """Those that the schema describes, so that nothing is shown by accident."""
    return [name for name in kind.__struct_fields__ if name in EVENT_FIELDS and name != "at"]
