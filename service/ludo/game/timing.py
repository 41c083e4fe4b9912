"""When a game next needs the service to act."""

from ludo.engine.turn import Turn
from ludo.game.dice import Dice
from ludo.game.game import Game, Status


def playable_turn(game: Game, dice: Dice) -> Turn | None:
    """None also while a test game has run out of dice: its bots and its clock then wait."""
    turn = game.turn
    return turn if turn and (turn.die or dice.can_roll(game.rolls + 1)) else None


def deadline(game: Game, dice: Dice) -> int | None:
    """When the person who is to play runs out of time."""
    clock = game.options.clock
    if clock is None or playable_turn(game, dice) is None or game.service_is_to_play:
        return None
    return _waiting_since(game, dice) + clock.seconds * 1000


def service_plays_at(game: Game, dice: Dice) -> int | None:
    """When a bot, or the stand-in for a seat that timed out, takes its next step. 0 is at once."""
    if not game.service_is_to_play or playable_turn(game, dice) is None:
        return None
    delay = 0 if game.timed_out else game.options.bot_delay_ms
    return delay and _waiting_since(game, dice) + delay


def bots_join_at(game: Game) -> int | None:
    """When the least patient of those waiting at a table asked for bots."""
    if game.status is not Status.WAITING:
        return None
    return min((seat.bots_at for seat in game.seats if seat.bots_at), default=None)


def due_at(game: Game, dice: Dice) -> int | None:
    return bots_join_at(game) or deadline(game, dice) or service_plays_at(game, dice)


def is_overdue(game: Game, dice: Dice, now: int) -> bool:
    limit = deadline(game, dice)
    return limit is not None and limit <= now


def _waiting_since(game: Game, dice: Dice) -> int:
    return max(game.waiting_since, dice.refilled_at)
