"""Where a game is entered besides its own keys. All of it is a pure function of the game, so a
commit only has to write the difference between before and after."""

from ludo.game import timing
from ludo.game.game import Status
from ludo.game.hosted import HostedGame
from ludo.store import keys

# Work that can wait has a queue of its own, so that it never makes a deadline late.
TIMERS, BOT_WORK = "timers", "bot-work"

Entry = tuple[str, str]  # an index's name and a member


def index_entries(hosted: HostedGame) -> set[Entry]:
    game = hosted.game
    if game.options.listed and game.status is Status.WAITING and game.has_open_seat:
        return {(keys.LOBBY, _newest_first(game.created_at, game.id))}
    return set()


def due_times(hosted: HostedGame, indexed: bool) -> dict[str, int]:
    """By queue. Key expiry would leave index entries behind, so a timer removes such a game."""
    due = None if hosted.manual_now else timing.due_at(hosted.game, hosted.dice)
    times = {TIMERS: hosted.expires_at} if indexed else {}
    if due is not None:
        queue = BOT_WORK if hosted.game.service_is_to_play else TIMERS
        times[queue] = min(due or hosted.updated_at, hosted.expires_at)
    return times


def _newest_first(time: int, game_id: str) -> str:
    return f"{10**13 - 1 - time:013}:{game_id}"
