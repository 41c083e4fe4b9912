"""Where a game is entered besides its own keys. All of it is a pure function of the game, so a
commit only has to write the difference between before and after."""

import hashlib
from collections.abc import Iterator

from ludo.game import timing
from ludo.game.accounts import Identity
from ludo.game.game import Game, Status
from ludo.game.hosted import HostedGame
from ludo.game.seats import Seat

# Work that can wait has a queue of its own, so that it never makes a deadline late.
TIMERS, BOT_WORK = "timers", "bot-work"

# A player's games sort by these first: the lower, the more urgent.
MY_TURN = 0
RANKS = {Status.ACTIVE: 1, Status.WAITING: 2, Status.FINISHED: 3, Status.ABORTED: 4}

Entry = tuple[str, str]  # an index's name and a member


def lobby(app_id: str | None) -> str:
    return f"lobby:{app_id}" if app_id else "lobby"


def pool(pool_id: str) -> str:
    return f"pool:{pool_id}"


def app_games(app_id: str, status: Status | None) -> str:
    return f"games:{app_id}:{status or 'all'}"


def player_games(handle: str) -> str:
    return f"games:{handle}"


def handles(app_id: str | None, identity: Identity) -> list[str]:
    """What a player's games and scores are filed under. A seat goes by the first that it has."""
    player_id, external_id = identity
    found = [player_id] if player_id else []
    if app_id and external_id:
        found.insert(0, f"{app_id}:{hashlib.sha256(external_id.encode()).hexdigest()[:32]}")
    return found


def seat_handle(game: Game, seat: Seat) -> str | None:
    found = handles(game.options.app_id, Identity(seat.player_id, seat.external_id))
    return found[0] if found else None


def index_entries(hosted: HostedGame) -> set[Entry]:
    game, options = hosted.game, hosted.game.options
    names = []
    if game.status is Status.WAITING and game.has_open_seat:
        names += [lobby(options.app_id)] if options.listed else []
        names += [pool(options.pool_id)] if options.pool_id else []
    if options.app_id:
        names += [app_games(options.app_id, None), app_games(options.app_id, game.status)]
    return {*((name, _newest_first(game)) for name in names), *_player_entries(hosted)}


def due_times(hosted: HostedGame, indexed: bool) -> dict[str, int]:
    """By queue. Key expiry would leave index entries behind, so a timer removes such a game."""
    due = None if hosted.manual_now else timing.due_at(hosted.game, hosted.dice)
    times = {TIMERS: hosted.expires_at} if indexed else {}
    if due is not None:
        queue = BOT_WORK if hosted.game.service_is_to_play else TIMERS
        times[queue] = min(due or hosted.updated_at, hosted.expires_at)
    return times


def _player_entries(hosted: HostedGame) -> Iterator[Entry]:
    game, turn = hosted.game, hosted.game.turn
    for seat in game.seats:
        if (seat.player_id or seat.external_id) and (handle := seat_handle(game, seat)):
            if turn and turn.color == seat.color and not game.service_is_to_play:
                # The nearest deadline first, and then the oldest game that has no clock.
                time = timing.deadline(game, hosted.dice) or 10**13 + game.created_at
                yield player_games(handle), f"{MY_TURN}{time:014}:{game.id}"
            else:
                yield player_games(handle), f"{RANKS[game.status]}{_newest_first(game)}"
    host = game.options.host_player_id
    if host and all(seat.player_id != host for seat in game.seats):
        yield player_games(host), f"{RANKS[game.status]}{_newest_first(game)}"


def _newest_first(game: Game) -> str:
    return f"{10**13 - 1 - game.created_at:013}:{game.id}"
