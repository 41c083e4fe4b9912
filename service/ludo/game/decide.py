"""The one way that a game changes: a command comes in, and events or a refusal come out."""

from typing import NamedTuple, assert_never

from ludo.engine.moves import is_forced
from ludo.game import commands, play
from ludo.game.commands import Command
from ludo.game.dice import Dice
from ludo.game.draft import Draft
from ludo.game.events import Event
from ludo.game.game import MAX_EVENTS, Game


class Decision(NamedTuple):
    game: Game  # after the events
    events: list[Event]


def decide(game: Game, dice: Dice, command: Command, now: int) -> Decision:
    draft = Draft(game, dice, now)
    _obey(draft, command)
    play.start_if_ready(draft)
    _play_forced_move(draft)
    if draft.game.version >= MAX_EVENTS and not draft.game.is_over:
        play.abort(draft)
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


def _play_forced_move(draft: Draft) -> None:
    turn = draft.game.turn
    if draft.game.options.auto_move and turn and is_forced(turn.legal_moves):
        play.move(draft, turn.color, turn.legal_moves[0].piece)
