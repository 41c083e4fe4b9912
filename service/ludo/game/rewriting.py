"""Changing who a game says that a player is, in its state and its log alike."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ludo.game.events import Event, GameCreated, SeatJoined
from ludo.game.game import Game
from ludo.game.options import Options
from ludo.game.seats import Seat


def rewritten(
    game: Game, log: Sequence[Event], revise: Callable[[Seat], Seat], options: Options
) -> tuple[Game, dict[int, Event]]:
    """The game, and by `seq` those of its events that have changed."""

    def revised(event: Event) -> Event:
        if isinstance(event, GameCreated):
            return replace(event, seats=tuple(map(revise, event.seats)), options=options)
        return replace(event, seat=revise(event.seat)) if isinstance(event, SeatJoined) else event

    changed = {seq: new for seq, old in enumerate(log, 1) if (new := revised(old)) != old}
    return replace(game, seats=tuple(map(revise, game.seats)), options=options), changed
