"""Reads a document of an older format as one of today's. It is stored so at its next change."""

from typing import TypeVar

from msgspec.structs import replace

from ludo.apps.model import DEFAULT_RIGHTS, App, Right
from ludo.engine.color import Color
from ludo.games.model import HostedGame

T = TypeVar("T")


def from_format_2(value: T) -> T:
    """Format 1 needs nothing more."""
    if isinstance(value, App) and set(value.players_may) == set(Right):
        # That was the default, so nobody can be taken to have chosen it.
        return replace(value, players_may=DEFAULT_RIGHTS)
    if isinstance(value, HostedGame):
        game = value.game
        replaced = (s.color for s in game.seats if s.replaced)
        departures = tuple(dict.fromkeys((*game.match.resigned, *replaced)))
        return replace(
            value,
            game=replace(game, departures=departures),
            join_code=None if game.options.is_ranked_queue else value.join_code,
            handed_to_host=_handed_to_host(value),
        )
    return value


def _handed_to_host(hosted: HostedGame) -> tuple[Color, ...]:
    """That can be told only where nobody can have come in by the join code."""
    had_open_seat = hosted.join_code and not hosted.by_invitation
    if had_open_seat or not hosted.game.options.host_player_id:
        return ()
    return tuple(s.color for s in hosted.game.seats if s.has_player and not any(s.ids))
