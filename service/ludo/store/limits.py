"""Rate limits. Rolls and moves have none: creating has one, and a game's length is bounded."""

from collections.abc import Mapping, Sequence
from enum import Enum

from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import RateLimited
from ludo.store import allowances
from ludo.store.listeners import Listener

# Anyone can make guests, so those at one address also share an allowance, of so many callers'.
GUESTS_AT_AN_ADDRESS = 5
EVENTS_A_UNIT = 500
FREE_SCRIPT, DICE_A_UNIT = 100, 10
METADATA_BYTES_A_UNIT = 1000
EMOTES_A_MINUTE = 10


class Limit(Enum):
    """Each names its setting, and what it counts."""

    CREATING = "creates_per_minute", "new games, players and webhooks"
    WRONG_CODES = "wrong_codes_per_minute", "wrong join codes"
    JOINS = "joins_per_minute", "requests for a seat"
    PUBLIC_JOINS = "public_joins_per_minute", "seats taken in listed games"
    COSTLY = "costly_requests_per_minute", "costly requests"
    # An allowance of its own, so that no other request can shut a repeat out.
    LONG_REPEATS = "costly_requests_per_minute", "repeats of long requests"


def charge(context: Context, limit: Limit, cost: int = 1, *, as_crowd: bool = False) -> None:
    """`as_crowd` is for what many people ask from one address before they have any credential.

    Such a caller spends the larger allowance of the address's guests, as they could by making some.
    """
    is_crowd = as_crowd and context.account is None
    _spend(context, limit, [_guests(context)] if is_crowd else _payers(context), cost, taken=cost)


def charge_for_events(context: Context, limit: Limit, count: int) -> None:
    """For reading so many of a game's events."""
    if count > EVENTS_A_UNIT:
        charge(context, limit, count // EVENTS_A_UNIT)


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
            raise RateLimited(f"Too many emotes: a seat may send {EMOTES_A_MINUTE} a minute.", wait)
    charge(context, Limit.COSTLY)


def check(context: Context, limit: Limit) -> None:
    """Refuses a caller who has nothing left, and takes nothing."""
    _spend(context, limit, _payers(context), needed=1, taken=0)


def listen(context: Context, game_or_app_id: str) -> Listener:
    """One caller may hold only so many of a worker's streams and long polls."""
    listeners, settings = context.services.listeners, context.services.settings
    caller, share = _payers(context)[0] if context.is_app else (context.address, 1)
    if settings.rate_limits and listeners.held_by[caller] >= (
        most := settings.max_streams_per_caller * share
    ):
        raise RateLimited(f"You hold {most} streams and long polls already. Close some.", 5)
    return listeners.listen(game_or_app_id, caller)


def _spend(
    context: Context, limit: Limit, payers: list[tuple[str, int]], needed: int, taken: int
) -> None:
    settings = context.services.settings
    if not settings.rate_limits or context.is_service:
        return
    setting, counted = limit.value
    prefix = "repeats" if limit is Limit.LONG_REPEATS else setting
    rates = {f"{prefix} {who}": getattr(settings, setting) * share for who, share in payers}
    # With two allowances, a look at both comes first, so that one does not pay for a refusal.
    for units in (0, taken) if len(rates) > 1 and taken else (taken,):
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
    shared = [] if player.external_id else [_guests(context)]
    return [(player.id, 1), *shared]


def _guests(context: Context) -> tuple[str, int]:
    return f"guests {context.address}", GUESTS_AT_AN_ADDRESS
