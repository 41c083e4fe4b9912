"""Reading a game, which anyone who knows its id may do."""

from msgspec.structs import replace

from ludo.context import Context
from ludo.errors import Invalid
from ludo.game.dice import Dice
from ludo.game.fold import replay
from ludo.game.game import LONGEST_LOG
from ludo.games import costs
from ludo.games.access import Access
from ludo.games.storage import reading
from ludo.games.storage.reading import Snapshot
from ludo.pacing import paced
from ludo.store import limits
from ludo.store.limits import Limit

REPLAYED_EVENTS_A_UNIT = 250
USUAL_PAGE = costs.EVENTS_A_UNIT  # a longer one is a costly request


def get_game(
    context: Context, game_id: str, version: int | None = None, *, as_crowd: bool = False
) -> Snapshot:
    """With a `version`, the game as it stood after that event."""
    if version is not None:
        cost = 1 + min(version, LONGEST_LOG) // REPLAYED_EVENTS_A_UNIT
        limits.charge(context, Limit.COSTLY, cost, as_crowd=as_crowd)
    hosted, now, events, _ = reading.read(context.services.database, game_id, limit=version or 0)
    Access(context, hosted)  # refuses a token that the game does not know
    if version is None:
        return Snapshot(hosted, now)
    if version > hosted.game.version:
        raise Invalid("#/version", f"The game is only at version {hosted.game.version}.")
    past = replace(
        hosted, game=replay(paced(events)), dice=Dice(hosted.dice.secret), manual_now=None
    )
    return Snapshot(past, events[-1].at)


def get_events(context: Context, game_id: str, after: int, limit: int) -> Snapshot:
    database = context.services.database
    if limit > USUAL_PAGE:  # charged first, so that a caller who is refused costs no more
        count = min(reading.read(database, game_id).hosted.game.version - after, limit)
        costs.charge_for_events(context, Limit.COSTLY, count)
    return reading.read(database, game_id, after, limit)
