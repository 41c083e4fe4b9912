"""What the expensive requests about a game count for under the rate limits."""

from collections.abc import Mapping, Sequence

from ludo.context import Context
from ludo.engine.color import Color
from ludo.engine.rules import DiceRule
from ludo.errors import RateLimited
from ludo.game.game import Game
from ludo.store import allowances
from ludo.store.limits import Limit, charge

EVENTS_A_UNIT = 500
FREE_SCRIPT, DICE_A_UNIT = 100, 10
METADATA_BYTES_A_UNIT = 1000
EMOTES_A_MINUTE = 10
PIXELS_A_UNIT = 200 * 200
REVIEWED_EVENTS_A_UNIT = 4
# A review plays each hand that could have come in every order, which takes so many times as long.
REVIEW_WORK = {DiceRule.ONE: 1, DiceRule.TWO: 5, DiceRule.STACKED: 10}


def charge_for_events(context: Context, limit: Limit, count: int) -> None:
    """For reading so many of a game's events."""
    if count > EVENTS_A_UNIT:
        charge(context, limit, count // EVENTS_A_UNIT)


def charge_for_png(context: Context, size: int) -> None:
    charge(context, Limit.COSTLY, size * size // PIXELS_A_UNIT, as_crowd=True)


def charge_for_review(context: Context, game: Game, is_kept: bool) -> None:
    """For reading the one that is kept, or for working it out."""
    work = game.version * REVIEW_WORK[game.match.rules.dice]
    if units := game.version // EVENTS_A_UNIT if is_kept else work // REVIEWED_EVENTS_A_UNIT:
        charge(context, Limit.COSTLY, units, as_crowd=True)


def charge_for_script(context: Context, dice: Sequence[int] | None) -> None:
    """A long one can keep bots playing, at no further request, many times as long as a game."""
    if dice and len(dice) > FREE_SCRIPT:
        charge(context, Limit.COSTLY, len(dice) // DICE_A_UNIT)


def charge_for_metadata(context: Context, metadata: Mapping[str, str]) -> None:
    """For editing it, since the feed keeps each edition that an event has gone out with."""
    size = sum(len(f"{key}{text}".encode()) for key, text in metadata.items())
    if units := size // METADATA_BYTES_A_UNIT:
        charge(context, Limit.COSTLY, units)


def charge_for_emote(context: Context, game_id: str, color: Color) -> None:
    """The seat's allowance spares the other players, and the caller's spares the service."""
    if context.services.settings.rate_limits:
        name, database = f"emotes {game_id} {color}", context.services.database
        if wait := allowances.spend(database, name, EMOTES_A_MINUTE, 1, 1):
            cause = f"Too many emotes: a seat may send {EMOTES_A_MINUTE} a minute."
            raise RateLimited(cause, wait, "emotes", f"{game_id} {color}")
    charge(context, Limit.COSTLY)
