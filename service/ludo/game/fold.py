"""A game is a fold of its events. Events are facts: nothing here checks or refuses them."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from msgspec.structs import replace

from ludo.engine.match import Match
from ludo.game import events
from ludo.game.events import Event
from ludo.game.game import Game, Status


def replay(log: Iterable[Event]) -> Game:
    rest = iter(log)
    created = next(rest)
    if not isinstance(created, events.GameCreated):
        raise ValueError("A log begins with game_created.")
    return reduce(apply, rest, begin(created))


def begin(created: events.GameCreated) -> Game:
    return Game(
        id=created.id,
        created_at=created.at,
        options=created.options,
        commitment=created.commitment,
        seats=created.seats,
        match=Match(created.rules, created.position),
        skips_opening=created.skips_opening,
    )


def apply(game: Game, event: Event) -> Game:
    return replace(game, version=game.version + 1, **_changes(game, event))


def _changes(game: Game, event: Event) -> dict[str, Any]:
    match event:
        case events.Rolled():
            return {"match": game.match.roll(event.die), "rolls": game.rolls + 1}
        case events.Moved():
            return {"match": game.match.move(event.move)}
        case events.TurnStarted():
            return {"match": game.match.start_turn(event.color)}
        case events.RolledForStart():
            return {"rolls": game.rolls + 1}
        case events.SeatResigned():
            return {"match": game.match.resign(event.color)}
        case events.GameStarted():
            return {"status": Status.ACTIVE}
        case events.GameFinished():
            return {"status": Status.FINISHED, "winners": event.winners}
        case events.GameAborted():
            return {"status": Status.ABORTED}
    return {}  # the rest only announce what an earlier event brought about
