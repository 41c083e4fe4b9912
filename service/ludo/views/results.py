from collections.abc import Sequence

from ludo.accounts.audience import WATCHER, Audience
from ludo.game.events import Event
from ludo.game.hosted import HostedGame
from ludo.views.events import events_json
from ludo.views.game import game_json
from ludo.views.json import Json


def action_json(
    hosted: HostedGame, now: int, events: Sequence[Event], after: int, audience: Audience = WATCHER
) -> Json:
    """The game, with the events that follow seq `after`."""
    return {"game": game_json(hosted, now, audience), "events": events_json(events, after + 1)}
