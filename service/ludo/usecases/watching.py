"""Reading a game, which anyone who knows its id may do."""

from ludo.usecases import access, ledger
from ludo.usecases.call import Call
from ludo.usecases.ledger import Outcome
from ludo.views.game import WATCHER


def get_game(call: Call, game_id: str) -> Outcome:
    hosted = ledger.existing(ledger.load(call.backend, game_id))
    return Outcome(hosted, access.authenticate(call, hosted))


def get_events(call: Call, game_id: str, after: int, limit: int) -> Outcome:
    loaded = ledger.load(call.backend, game_id, after=after, limit=limit)
    return Outcome(ledger.existing(loaded), WATCHER, loaded.events, after)
