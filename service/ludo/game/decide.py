"""The one way that a game changes: a command comes in, and events or a refusal come out."""

from typing import NamedTuple, assert_never

from ludo.game import commands, play
from ludo.game.commands import Command
from ludo.game.dice import Dice
from ludo.game.draft import Draft
from ludo.game.events import Event
from ludo.game.game import Game


class Decision(NamedTuple):
    game: Game  # after the events
    events: list[Event]


def decide(game: Game, dice: Dice, command: Command, now: int) -> Decision:
    draft = Draft(game, dice, now)
    _obey(draft, command)
    play.follow_through(draft)
    return Decision(draft.game, draft.events)


def _obey(draft: Draft, command: Command) -> None:
    match command:
        case commands.Roll(color, salt):
            play.roll(draft, color, salt)
        case commands.MovePiece(color, piece):
            play.move(draft, color, piece)
        case commands.Resign(color):
            play.resign(draft, color)
        case commands.Proceed():
            pass
        case commands.Abort():
            play.abort(draft)
        case _:
            assert_never(command)
