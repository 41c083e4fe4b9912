import time

from ludo.usecases.call import Call
from ludo.usecases.ledger import Outcome
from ludo.usecases.live.hub import Listener
from ludo.usecases.watching import get_events


def has_news(page: Outcome) -> bool:
    """A cursor that is ahead of the game is news too: the game has been rewound."""
    return page.after != page.hosted.game.version


def await_events(call: Call, listener: Listener, after: int, limit: int, seconds: int) -> Outcome:
    """The first events after the cursor, or none once the time is up."""
    until = time.monotonic() + seconds
    while True:
        with call.backend.hub.turn_to_read():
            page = get_events(call, listener.room.game_id, after, limit)
        listener.revision = page.hosted.revision
        if has_news(page) or not listener.is_open or time.monotonic() >= until:
            return page
        listener.wait(until - time.monotonic())
