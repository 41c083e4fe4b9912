"""Deciding for a hosted game, whose searches have waits of their own."""

from ludo.engine.color import Color
from ludo.game import timing
from ludo.game.commands import Command, Leave
from ludo.game.decide import decide
from ludo.game.events import Event
from ludo.games import searches
from ludo.games.model import HostedGame


def advance(hosted: HostedGame, command: Command, now: int) -> tuple[HostedGame, list[Event]]:
    """Decides a command, and then whatever matchmaking's waits call for."""
    game, events = decide(hosted.game, hosted.dice, command, now)
    hosted = hosted.with_game(game)
    while (step := searches.next_step(hosted)) and step.at <= now:
        if isinstance(step.command, Leave):
            hosted = searches.before_losing_seat(hosted, step.command)
        if step.command:
            game, more = decide(hosted.game, hosted.dice, step.command, now)
            hosted, events = hosted.with_game(game), events + more
        else:
            hosted = searches.without_kept_seats(hosted, step.at)
    return hosted, events


def move_away(
    hosted: HostedGame, color: Color, to_game_id: str, now: int
) -> tuple[HostedGame, list[Event]]:
    """Frees the seat of a search that goes on at that game."""
    leave = Leave(color, to_game_id)
    return advance(searches.before_losing_seat(hosted, leave), leave, now)


def due_at(hosted: HostedGame) -> int | None:
    """When `Proceed` will next change something."""
    step = searches.next_step(hosted)
    return step.at if step else timing.due_at(hosted.game, hosted.dice)
