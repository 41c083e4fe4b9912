"""What a credential may do in a game."""

from typing import NamedTuple

from ludo.engine.color import Color
from ludo.game.game import Game, Status
from ludo.game.hosted import HostedGame
from ludo.game.refusals import Code, Invalid, Refusal
from ludo.usecases.call import Call, digest
from ludo.views.game import WATCHER, Audience


class SeatChoice(NamedTuple):
    """How a request names the seat that it acts for."""

    color: Color | None = None
    external_id: str | None = None


def audience_of(call: Call, hosted: HostedGame) -> Audience:
    """A credential that the game does not know is a watcher's."""
    if call.credential is None:
        return WATCHER
    hashed = digest(call.credential)
    colors = tuple(color for color, held in hosted.seat_token_hashes.items() if held == hashed)
    return Audience(is_host=hashed == hosted.host_token_hash, colors=colors)


def authenticate(call: Call, hosted: HostedGame) -> Audience:
    audience = audience_of(call, hosted)
    if call.credential is not None and audience == WATCHER:
        detail = "This game does not know that credential. Send a token that it gave out."
        raise Refusal(Code.UNAUTHORIZED, detail)
    return audience


def require_host(audience: Audience) -> None:
    if not audience.is_host:
        raise Refusal(Code.FORBIDDEN, "Only the host may do this. Send the game's host token.")


def require_right_to_end(game: Game, audience: Audience) -> None:
    require_host(audience)
    if game.options.listed and game.status is Status.ACTIVE:
        detail = "A public game in play belongs to all its players. Resign instead."
        raise Refusal(Code.FORBIDDEN, detail)


def require_test_controls(game: Game, audience: Audience) -> None:
    require_host(audience)
    if not game.options.is_test:
        detail = 'Only a test game has controls. Create one with "test": {}.'
        raise Refusal(Code.FORBIDDEN, detail)


def acting_seat(game: Game, audience: Audience, choice: SeatChoice) -> Color:
    color = seat_to_play(game, audience, choice)
    if color is None:
        raise _unnamed()
    return color


def acting_seats(game: Game, audience: Audience, choice: SeatChoice) -> tuple[Color, ...]:
    """The seat that is named, or else all that the caller can act for."""
    if choice == SeatChoice() and (allowed := seats_allowed(game, audience)):
        return allowed
    return (acting_seat(game, audience, choice),)


def seats_allowed(game: Game, audience: Audience) -> tuple[Color, ...]:
    return game.colors if audience.is_host and game.options.is_test else audience.colors


def seat_to_play(game: Game, audience: Audience, choice: SeatChoice) -> Color | None:
    """None is whoever is to play, which only a test game allows."""
    allowed = seats_allowed(game, audience)
    if not allowed:
        raise Refusal(Code.FORBIDDEN, "This credential holds no seat. Send a seat token.")
    color = _named_seat(game, audience, choice)
    if color is None:
        if len(allowed) == 1:
            return allowed[0]
        if not game.options.is_test:
            raise _unnamed()
    elif color not in allowed:
        raise Refusal(Code.FORBIDDEN, f"This credential is not {color}'s. Send that seat's token.")
    return color


def _named_seat(game: Game, audience: Audience, choice: SeatChoice) -> Color | None:
    if choice.external_id is None:
        return choice.color and game.seat(choice.color).color
    # A seat may confirm its own external_id, but must not learn the others' by guessing.
    visible = (seat for seat in game.seats if audience.is_host or seat.color in audience.colors)
    color = next((seat.color for seat in visible if seat.external_id == choice.external_id), None)
    if color is None:
        raise Invalid("#/external_id", "No seat that you can act for has this external_id.")
    if choice.color not in (None, color):
        raise Invalid("#/color", "color and external_id name different seats. Send just one.")
    return color


def _unnamed() -> Invalid:
    return Invalid("#/color", "This credential acts for several seats. Name one by its color.")
