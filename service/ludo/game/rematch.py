from collections.abc import Collection

from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game.creation import GameRequest
from ludo.game.game import Game
from ludo.game.options import Entry
from ludo.game.seats import Seat, SeatKind, SeatRequest


def rematch_request(game: Game, asking: Collection[Color]) -> GameRequest:
    """The same seats and settings, with the next seat first. Whoever has not asked is invited."""
    seats = [_again(seat, asking) for seat in (*game.seats[1:], game.seats[0])]
    unqueued = replace(game.options, pool_id=None, queue=None, entry=Entry.ANYONE)
    options = replace(unqueued, start_by=None, ladder=None, ladder_period=None)
    return GameRequest(game.match.rules, seats, options)


def _again(seat: Seat, asking: Collection[Color]) -> SeatRequest:
    request = SeatRequest(seat.color, seat.kind, level=seat.level)
    if not seat.has_player:
        return request
    return request._replace(kind=SeatKind.HUMAN, level=None, invited=seat.color not in asking)
