"""A game, as one audience may see it."""

from functools import cache
from typing import NamedTuple

from ludo.engine.board import YARD, Board
from ludo.engine.color import Color
from ludo.engine.grid import cell_of
from ludo.engine.match import Match
from ludo.engine.turn import Turn
from ludo.game.hosted import HostedGame
from ludo.game.seats import Seat
from ludo.views.events import move_json
from ludo.views.json import Json, present, timestamp
from ludo.views.rules import rules_json

OFF_PIECE: Json = {"progress": YARD, "zone": "off"}


class Audience(NamedTuple):
    is_host: bool = False
    colors: tuple[Color, ...] = ()  # the seats held


WATCHER = Audience()


def game_json(hosted: HostedGame, audience: Audience = WATCHER) -> Json:
    game = hosted.game
    places = game.match.places()
    return present(
        id=game.id,
        status=game.status,
        version=game.version,
        is_test=game.options.is_test,
        rules=rules_json(game.match.rules),
        auto_move=game.options.auto_move,
        seats=[_seat(seat, game.match, places.get(seat.color), audience) for seat in game.seats],
        turn=_turn(game.turn) if game.turn else None,
        winners=game.winners,
        dice=dice_json(hosted),
        my_colors=audience.colors or None,
        metadata=(game.options.metadata or None) if audience.is_host else None,
        created_at=timestamp(game.created_at),
        expires_at=timestamp(hosted.expires_at),
    )


def dice_json(hosted: HostedGame) -> Json:
    game = hosted.game
    return present(
        commitment=game.commitment, secret=hosted.dice.secret.hex() if game.is_over else None
    )


def _seat(seat: Seat, match: Match, place: int | None, audience: Audience) -> Json:
    color, board = seat.color, match.rules.board
    playing = match.is_playing(color)
    return present(
        color=color,
        kind=seat.kind,
        name=seat.name,
        external_id=seat.external_id if audience.is_host else None,
        status="playing" if playing else "finished" if color in match.finished else "resigned",
        place=place,
        pieces=[
            _piece(board, color, piece, progress) if playing or progress != YARD else OFF_PIECE
            for piece, progress in enumerate(match.position.of(color))
        ],
    )


@cache
def _piece(board: Board, color: Color, piece: int, progress: int) -> Json:
    x, y = cell_of(board, color, piece, progress)
    return {"progress": progress, "zone": board.zone(progress), "x": x, "y": y}


def _turn(turn: Turn) -> Json:
    return present(
        color=turn.color,
        phase="move" if turn.die else "roll",
        die=turn.die,
        sixes=turn.sixes,
        tries_left=turn.tries or None,
        legal_moves=[move_json(move) for move in turn.legal_moves],
    )
