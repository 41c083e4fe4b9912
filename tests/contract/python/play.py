"""Plays a game at the URL given, through the client in `generated`, and prints its id."""

import sys
from uuid import uuid4

from generated import AuthenticatedClient, Client
from generated.api.games import create_game
from generated.api.live import list_events
from generated.api.play import move, roll
from generated.models import (
    ActionResult,
    CreatedGame,
    CreateGameRequest,
    EventPage,
    GameControls,
    MoveRequest,
    Problem,
    RollRequest,
    Rules,
    SeatRequest,
    TurnPhase,
)

url = sys.argv[1]
anyone = Client(url)
request = CreateGameRequest(
    rules=Rules(preset="beads", arms=5, dice="two"),
    seats=[SeatRequest(color="green"), SeatRequest(color="purple")],
    test=GameControls(seed="generated"),
)
# The generator's types demand a token even where the spec says that it is optional.
created = create_game.sync(client=anyone, body=request)  # type: ignore[arg-type]
assert isinstance(created, CreatedGame), created
game = created.game
seats = {s.color: AuthenticatedClient(url, created.seat_tokens[s.color]) for s in game.seats}

refusal = roll.sync(game.id, client=seats["purple"], body=RollRequest(expected_version=0))
assert isinstance(refusal, Problem), refusal
assert (refusal.code, refusal.version) == ("version_conflict", game.version)

events = created.events
while turn := game.turn:
    if turn.phase is TurnPhase.ROLL:
        result = roll.sync(game.id, client=seats[turn.color], idempotency_key=str(uuid4()))
    else:
        legal = turn.legal_moves[0]
        choice = MoveRequest(piece=legal.piece, die=legal.die, color=turn.color)
        result = move.sync(game.id, client=seats[turn.color], body=choice)
    assert isinstance(result, ActionResult), result
    game = result.game
    events += result.events

page = list_events.sync(game.id, client=anyone, limit=5000)
assert isinstance(page, EventPage), page
assert page.events == events
print(game.id)
