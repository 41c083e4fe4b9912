"""Which events wait unsent, because the receiver keeps refusing others like them.

Each event that is sent and fails adds to the failures. So a dead receiver soon has every type held,
which bounds its retries, and one that refuses a game or a type has only that held.
"""

from collections.abc import Collection

from ludo.webhooks.model import Subject

FAILURES_IN_A_ROW = 32  # before anything is held
GAMES_OF_A_TYPE = 8  # in which a type fails before it is held in every game
PROBE_MS = 30_000  # so long after a failure, one new or held event is sent whatever it is like


def should_hold(subject: Subject, failures: Collection[Subject]) -> bool:
    if len(failures) < FAILURES_IN_A_ROW:
        return False
    games = {failure.game_id for failure in failures if failure.event_type == subject.event_type}
    return subject.game_id in games or len(games) >= GAMES_OF_A_TYPE
