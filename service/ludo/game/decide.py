"""The one way that a game changes: a command comes in, and events or a refusal come out."""

from typing import NamedTuple, assert_never

from ludo.engine.color import Color
from ludo.errors import Code
from ludo.game import autoplay, commands, seating, steps, timing
from ludo.game.commands import Command
from ludo.game.dice import Dice
from ludo.game.draft import Draft
from ludo.game.events import Actor, Event
from ludo.game.game import Game, Status


class Decision(NamedTuple):
    game: Game  # after the events
    events: list[Event]


def decide(game: Game, dice: Dice, command: Command, now: int) -> Decision:
    draft = Draft(game, dice, now)
    # A time limit that has passed takes its place among the steps by when each was due.
    if game.ends_at and timing.due_at(game, dice) == game.ends_at:
        _call_last_round_if_due(draft)
    _obey(draft, command)
    steps.follow_through(draft)
    autoplay.play_for_seats(draft)
    _call_last_round_if_due(draft)
    return Decision(draft.game, draft.events)


def _call_last_round_if_due(draft: Draft) -> None:
    if (limit := timing.last_round_at(draft.game)) is not None and limit <= draft.now:
        steps.call_last_round(draft)
        steps.follow_through(draft)


def _obey(draft: Draft, command: Command) -> None:
    game = draft.game
    match command:
        case commands.Roll(color, salt):
            steps.roll(draft, _person_to_play(game, color), salt)
        case commands.MovePiece(color, piece, die):
            steps.check_piece(game, piece)
            steps.move(draft, _person_to_play(game, color), piece, die)
        case commands.Proceed():
            if timing.is_overdue(game, draft.dice, draft.now):
                autoplay.time_out(draft, None)
            elif (due := timing.starts_late_at(game, draft.dice)) and due <= draft.now:
                autoplay.start_late(draft)
        case commands.Resign(color) if game.status is Status.WAITING:
            seating.leave(draft, color)
        case commands.Resign(color, by):
            seating.resign(draft, color, by)
        case commands.Leave(color, moved_to):
            seating.leave(draft, color, moved_to)
        case commands.Abort(by):
            steps.abort(draft, by)
        case commands.Join(seat):
            seating.join(draft, seat)
        case commands.Accept(colors, person):
            for color in colors:
                seating.accept_invitation(draft, color, person)
        case commands.Start(with_bots):
            (seating.fill_with_bots if with_bots else seating.start_without_the_vacant)(draft)
        case commands.Resume(color):
            seating.resume(draft, color)
        case commands.HandToBot(color):
            seating.hand_to_bot(draft, color, Actor.APP)
        case commands.NoteRematch(rematch_id):
            seating.note_rematch(draft, rematch_id)
        case commands.Void():
            steps.void(draft)
        case _:
            assert_never(command)


def _person_to_play(game: Game, color: Color | None) -> Color:
    color = steps.turn_of(game, color).color
    if game.service_is_to_play:
        seat = game.seat(color)
        doing = "rolling" if seat.is_occupied and not game.timed_out else "playing"
        advice = "Resume to take the seat back" if seat.can_resume else "Wait for it"
        raise game.conflict(Code.NOT_YOUR_TURN, f"The service is {doing} for {color}. {advice}.")
    return color
