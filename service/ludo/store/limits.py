"""Rate limits. Rolls and moves have none: creating has one, and a game's length is bounded."""

from enum import Enum

from ludo.errors import RateLimited
from ludo.store import allowances
from ludo.store.request import Payer, Request


class Limit(Enum):
    """Each names its setting, and what it counts."""

    CREATING = "creates_per_minute", "new games, players and webhooks"
    WRONG_CODES = "wrong_codes_per_minute", "wrong join codes"
    JOINS = "joins_per_minute", "requests for a seat"
    PUBLIC_JOINS = "public_joins_per_minute", "seats taken in listed games"
    COSTLY = "costly_requests_per_minute", "costly requests"
    # An allowance of its own, so that no other request can shut a repeat out.
    LONG_REPEATS = "costly_requests_per_minute", "repeats of long requests"


def charge(request: Request, limit: Limit, cost: int = 1, *, as_crowd: bool = False) -> None:
    _spend(request, limit, request.payers(as_crowd), needed=cost, taken=cost)


def check(request: Request, limit: Limit) -> None:
    """Refuses a caller who has nothing left, and takes nothing."""
    _spend(request, limit, request.payers(), needed=1, taken=0)


def _spend(request: Request, limit: Limit, payers: list[Payer], needed: int, taken: int) -> None:
    settings = request.services.settings
    if not settings.rate_limits or not payers:
        return
    setting, counted = limit.value
    prefix = "repeats" if limit is Limit.LONG_REPEATS else setting
    rates = {who: getattr(settings, setting) * share for who, share in payers}
    database = request.services.database
    # With two allowances, a look at both comes first, so that one does not pay for a refusal.
    for units in (0, taken) if len(rates) > 1 and taken else (taken,):
        wait, a_minute, payer = max(
            (allowances.spend(database, f"{prefix} {who}", rate, needed, units), rate, who)
            for who, rate in rates.items()
        )
        if wait:
            cause = f"Too many {counted}: the limit is {a_minute} a minute."
            raise RateLimited(cause, wait, prefix, payer)
