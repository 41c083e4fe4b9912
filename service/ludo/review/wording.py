"""A review's figures in words, for its chart and for `ludo review`."""

from ludo.game.game import Game
from ludo.review.model import CERTAIN, SeatReview


def percent(chance: int) -> str:
    return f"{round(100 * chance / CERTAIN)}%"


def signed(change: int) -> str:
    whole = round(100 * change / CERTAIN)
    return f"{whole:+}%" if whole else "0%"


def figures(seat: SeatReview) -> tuple[str, str, str]:
    """Its luck, what it lost by its play, and its best moves."""
    return signed(seat.luck), percent(seat.chance_lost), f"{seat.best_moves}/{seat.decisions}"


def account(seat: SeatReview) -> str:
    return (
        f"had luck of {signed(seat.luck)}, lost {percent(seat.chance_lost)} by its play, "
        f"and found the best move in {seat.best_moves} of {seat.decisions} decisions"
    )


def departures(game: Game) -> list[str]:
    """Without these, a result could seem to be at odds with the chances."""
    return [
        f"{color.title()} resigned."
        if color in game.match.resigned
        else f"{color.title()} had gone by the end, and a bot played in that seat."
        for color in game.departures
    ]
