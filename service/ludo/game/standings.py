"""How each seat did in a game that is over."""

from ludo.engine.color import Color
from ludo.game.events import EndReason
from ludo.game.game import Game, Status
from ludo.game.hosted import HostedGame
from ludo.game.seats import Seat


def has_left(game: Game, seat: Seat) -> bool:
    return seat.left or seat.color in game.match.resigned


def places(game: Game) -> dict[Color, int]:
    """One for every seat, which equals share. Those who left come last."""
    match = game.match

    def order(seat: Seat) -> tuple[int, int]:
        if seat.color in match.resigned:
            return 3, -match.resigned.index(seat.color)
        if seat.left:
            return 2, 0
        if seat.color in game.winners:
            return 0, 0
        on_board = None if match.rules.teams else match.places().get(seat.color)
        return 1, on_board or len(game.seats)

    orders = {seat.color: order(seat) for seat in game.seats if game.status is Status.FINISHED}
    return {
        color: 1 + sum(other < own for other in orders.values()) for color, own in orders.items()
    }


def no_shows(game: Game) -> list[Color]:
    """The seats that forfeited by never joining, or whose absence aborted the game."""
    if game.status is Status.ABORTED and game.end_reason is not EndReason.NO_SHOW:
        return []
    if game.status is Status.ABORTED and game.match.turn:
        return [game.match.turn.color]
    return [seat.color for seat in game.seats if seat.invited]


def may_be_rated(hosted: HostedGame) -> bool:
    """It is, unless two seats turn out to be one player's."""
    game = hosted.game
    players = {*(seat.color for seat in game.known_seats), *hosted.erased}
    is_on_ladder = game.options.ladder is not None and not game.options.is_test
    return is_on_ladder and game.status is Status.FINISHED and players == set(game.colors)
