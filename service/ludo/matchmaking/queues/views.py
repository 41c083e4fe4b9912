from ludo.matchmaking.pools import request_for
from ludo.matchmaking.queues.usecases import LiveQueue
from ludo.schemas.json import Json, present
from ludo.schemas.options import queue_options_json
from ludo.schemas.rules import rules_json


def queue_json(live: LiveQueue, *, for_app: bool) -> Json:
    """With the settings that its games have, defaults and all."""
    name, queue, waiting, now = live
    rules, seats, options, _ = request_for(None, queue.table)
    own = {
        "ladder": options.ladder_at(now),
        "metadata": (options.metadata or None) if for_app else None,
    }
    return present(
        name=name,
        waiting=waiting,
        seat_count=len(seats),
        rules=rules_json(rules),
        **queue_options_json(options) | own,
        pools=queue.pools,
        max_party_size=min(queue.largest_party, len(seats)),
        wait_seconds=queue.wait.wait_seconds,
        bots_after_seconds=queue.wait.bots_after_seconds,
        rating_wait_seconds=queue.wait.rating_wait_seconds if options.ladder else None,
    )
