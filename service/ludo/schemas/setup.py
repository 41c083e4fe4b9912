"""A game's seats and position, in a request to create one and in a record alike."""

from typing import Any

from marshmallow import ValidationError, post_load

from ludo.bots import Level
from ludo.engine.board import BOARDS, LAP
from ludo.engine.color import Color
from ludo.game.seats import SeatKind, SeatRequest
from ludo.schemas.base import DocumentSchema
from ludo.schemas.fields import Many, Whole

FURTHEST = max(board.home for board in BOARDS.values())

# The kinds of seat that each is for.
SEAT_FIELDS = {
    "name": (SeatKind.HUMAN, SeatKind.BOT),
    "external_id": (SeatKind.HUMAN,),
    "player_id": (SeatKind.HUMAN,),
    "invited": (SeatKind.HUMAN,),
    "level": (SeatKind.BOT,),
}


def _pieces_field() -> Many:
    return Many("", Whole(bounds=(LAP, FURTHEST)), (1, 4))


class PositionSchema(DocumentSchema):
    """Each piece's progress, by colour. -1 is the yard, and -2 the square behind the start."""

    red = _pieces_field()
    green = _pieces_field()
    yellow = _pieces_field()
    blue = _pieces_field()
    purple = _pieces_field()
    orange = _pieces_field()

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


def seat_request(data: dict[str, Any]) -> SeatRequest:
    kind = data.get("kind", SeatKind.HUMAN)
    for name, kinds in SEAT_FIELDS.items():
        if data.get(name, False) is not False and kind not in kinds:
            raise ValidationError(f"Only for a seat whose kind is {' or '.join(kinds)}.", name)
    if kind is SeatKind.BOT:
        data.setdefault("level", Level.MEDIUM)
    return SeatRequest(**{name: data[name] for name in SeatRequest._fields if name in data})
