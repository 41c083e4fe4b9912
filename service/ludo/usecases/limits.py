"""Rate limits. A game's own actions have none: creating has one, and a game's length is bounded."""

from enum import Enum

from ludo.errors import RateLimited
from ludo.live.listeners import Listener
from ludo.store import allowances
from ludo.usecases.context import Context

# Anyone can make guests, so those at one address also share an allowance, of so many callers'.
GUESTS_AT_AN_ADDRESS = 5


class Limit(Enum):
    """Each names its setting, and what it counts."""

    CREATING = "creates_per_minute", "new games, players and webhooks"
    WRONG_CODES = "wrong_codes_per_minute", "wrong join codes"
    COSTLY = "costly_requests_per_minute", "costly requests"


def charge(context: Context, limit: Limit, cost: int = 1) -> None:
    _spend(context, limit, needed=cost, taken=cost)


def check(context: Context, limit: Limit) -> None:
    """Refuses a caller who has nothing left, and takes nothing."""
    _spend(context, limit, needed=1, taken=0)


def count(context: Context, limit: Limit) -> None:
    """Takes one, into debt if need be."""
    _spend(context, limit, needed=0, taken=1)


def listen(context: Context, game_or_app_id: str) -> Listener:
    """One caller may hold only so many of a worker's streams and long polls."""
    listeners, settings = context.services.listeners, context.services.settings
    caller, share = _payers(context)[0] if context.is_app else (context.address, 1)
    if settings.rate_limits and listeners.held_by[caller] >= (
        most := settings.max_streams_per_caller * share
    ):
        raise RateLimited(f"You hold {most} streams and long polls already. Close some.", 5)
    return listeners.listen(game_or_app_id, caller)


def _spend(context: Context, limit: Limit, needed: int, taken: int) -> None:
    settings = context.services.settings
    if not settings.rate_limits or context.is_service:
        return
    setting, counted = limit.value
    rates = {
        f"{setting} {who}": getattr(settings, setting) * share for who, share in _payers(context)
    }
    # With two allowances, a look at both comes first, so that one does not pay for a refusal.
    for units in (0, taken) if len(rates) > 1 and needed and taken else (taken,):
        wait, a_minute = max(
            (allowances.spend(context.services.database, name, rate, needed, units), rate)
            for name, rate in rates.items()
        )
        if wait:
            raise RateLimited(f"Too many {counted}: the limit is {a_minute} a minute.", wait)


def _payers(context: Context) -> list[tuple[str, int]]:
    """A seat or host token counts as its address, since one create gives out several."""
    if context.is_app:
        return [(f"{context.app_id}", context.services.settings.app_limit_factor)]
    if (player := context.player) is None:
        return [(context.address, 1)]
    shared = [] if player.external_id else [(f"guests {context.address}", GUESTS_AT_AN_ADDRESS)]
    return [(player.id, 1), *shared]
