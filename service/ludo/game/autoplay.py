"""What happens with nobody asking: timeouts and bots. They take the same steps as people."""

from ludo import bots
from ludo.engine.color import Color
from ludo.errors import Code
from ludo.game import seating, steps, timing
from ludo.game.draft import Draft
from ludo.game.events import TimedOut
from ludo.game.options import Penalty

# Bots stop here, so that no request takes long. The rest follows by itself.
BOT_EVENTS_AT_ONCE = 200


def time_out(draft: Draft, color: Color | None) -> None:
    game = draft.game
    color, clock = steps.turn_of(game, color).color, game.options.clock
    if clock is None or game.service_is_to_play:
        raise game.conflict(Code.NOT_YOUR_TURN, f"No clock is running for {color}.")
    draft.add(TimedOut(draft.now, color))
    if draft.game.seat(color).timeouts >= clock.max_timeouts:
        penalty = steps.resign if clock.then is Penalty.RESIGN else seating.hand_to_bot
        penalty(draft, color)


def end_the_wait_if_due(draft: Draft) -> None:
    if (due := timing.bots_join_at(draft.game)) and due <= draft.now:
        seating.fill_with_bots(draft)


def play_for_seats(draft: Draft) -> None:
    while _service_steps_now(draft):
        game = draft.game
        turn = game.match.current_turn
        if turn.die:
            level = game.seat(turn.color).level or bots.Level.MEDIUM
            move = bots.choose(level, game.match, draft.dice.luck(game.rolls))
            steps.move(draft, turn.color, move.piece)
        else:
            steps.roll(draft, turn.color)
        steps.follow_through(draft)


def _service_steps_now(draft: Draft) -> bool:
    due = timing.service_plays_at(draft.game, draft.dice)
    return due is not None and due <= draft.now and len(draft.events) < BOT_EVENTS_AT_ONCE
