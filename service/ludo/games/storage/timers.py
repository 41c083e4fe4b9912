"""When each game next needs a worker. Like its index entries, that follows from the game."""

from collections.abc import Iterable

from ludo.game.autoplay import BOT_EVENTS_AT_ONCE
from ludo.game.game import Game
from ludo.games.advancing import due_at
from ludo.games.model import HostedGame
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.queues import DueQueue, Job, Queues

DueTimes = dict[DueQueue, int]


def due_times(queues: Queues, hosted: HostedGame, is_indexed: bool) -> DueTimes:
    """Key expiry would leave index entries behind, so a timer removes an indexed game."""
    times = {queues.timers: hosted.expires_at} if is_indexed else {}
    if (due := None if hosted.manual_now else due_at(hosted)) is not None:
        queue = queues.bots if has_bots_alone(hosted.game) else queues.timers
        times[queue] = min(due or hosted.updated_at, hosted.expires_at)
    return times


def update(
    commit: Commit, game_id: str, old: Iterable[DueQueue], new: DueTimes, now: int | None
) -> None:
    job = Job(keys.shard_of(game_id), game_id)
    for queue in old:
        if queue not in new:
            queue.remove(commit, job)
    for queue, due in new.items():
        queue.add(commit, job, due, now)


def has_bots_alone(game: Game) -> bool:
    """With auto_roll, some games never ask their people anything, and are as good as bots'."""
    unasked_for = game.version - game.last_choice if game.options.auto_roll else 0
    return game.service_is_to_play and not (
        game.people_playing and unasked_for < BOT_EVENTS_AT_ONCE
    )
