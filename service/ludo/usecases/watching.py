"""Reading a game, which anyone who knows its id may do."""

from msgspec.structs import replace

from ludo.game.dice import Dice
from ludo.game.fold import replay
from ludo.game.game import LONGEST_LOG
from ludo.game.refusals import Invalid
from ludo.pacing import paced
from ludo.usecases import ledger, limits
from ludo.usecases.access import Access
from ludo.usecases.call import Call
from ludo.usecases.ledger import Outcome
from ludo.usecases.limits import Limit
from ludo.views.game import WATCHER


def get_game(call: Call, game_id: str, version: int | None = None) -> Outcome:
    """With a `version`, the game as it stood after that event."""
    if version is not None:
        limits.charge(call, Limit.COSTLY, 1 + min(version, LONGEST_LOG) // 1000)
    loaded = ledger.load(call.backend, game_id, limit=version or 0)
    hosted = ledger.existing(loaded)
    audience = Access(call, hosted).audience
    if version is None:
        return Outcome(hosted, audience, loaded.now)
    if version > hosted.game.version:
        raise Invalid("#/version", f"The game is only at version {hosted.game.version}.")
    past = replace(
        hosted, game=replay(paced(loaded.events)), dice=Dice(hosted.dice.secret), manual_now=None
    )
    return Outcome(past, audience, loaded.events[-1].at)


def get_events(call: Call, game_id: str, after: int, limit: int) -> Outcome:
    loaded = ledger.load(call.backend, game_id, after=after, limit=limit)
    return Outcome(ledger.existing(loaded), WATCHER, loaded.now, loaded.events, after)
