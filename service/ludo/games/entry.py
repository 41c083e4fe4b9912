"""Who may take a seat in matchmaking, whether by a search, by a code or on the key's word."""

from math import ceil

from ludo.context import Context
from ludo.errors import Code, RateLimited, Reason, Refusal
from ludo.game.options import Entry, Options
from ludo.games.model import HostedGame, Person
from ludo.players.blocks import is_blocked
from ludo.players.model import Player
from ludo.players.storage import find_player


def player_behind(context: Context, person: Person) -> Player | None:
    return context.player or find_player(context.services, person.player_id or "")


def require_entry(context: Context, options: Options, player: Player | None, now: int) -> None:
    """The key is exempt from a queue's `entry`, but cannot end a player's cool-down."""
    if not context.is_app and options.entry is Entry.KEY:
        detail = "Only the app's backend enters players here. If it has, send the pool it used."
        raise Refusal(Code.FORBIDDEN, detail, Reason.POLICY)
    is_guest = player is None or player.is_guest
    if not context.is_app and options.entry is Entry.ACCOUNTS and is_guest:
        detail = "This queue takes no guests. Sign in with an account of the app's."
        raise Refusal(Code.FORBIDDEN, detail, Reason.POLICY)
    if options.is_ranked_queue and player and (until := player.conduct.cooling_until) > now:
        cause = "This player has missed, or lost on time, too many of their last ladder games."
        wait = ceil((until - now) / 1000)
        raise RateLimited(cause, wait, "cool_down", player.id, Reason.COOLING_DOWN)


def require_seat_at(context: Context, hosted: HostedGame, person: Person, now: int) -> None:
    """For a table that the caller has picked. A search passes over those that it cannot have."""
    if not hosted.game.options.pool_id:
        return
    require_entry(context, hosted.game.options, player_behind(context, person), now)
    if is_blocked(context.services.database, person.player_id, hosted.player_ids):
        detail = "There is a block between this player and someone at that table. Try another."
        raise Refusal(Code.FORBIDDEN, detail, Reason.BLOCKED)
