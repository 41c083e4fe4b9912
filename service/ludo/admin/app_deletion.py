"""Deleting an app and all that is its. It can be killed at any point, and run again."""

import time
from collections.abc import Iterator

from ludo.admin.traces import Traces
from ludo.apps import usecases as apps
from ludo.feed.model import DELETED, Notice
from ludo.games.storage import indexes, reading, writing
from ludo.store import cache, keys
from ludo.store.commit import Commit
from ludo.store.indexes import id_in, read_index
from ludo.store.replication import await_replicas
from ludo.store.services import Services

GAMES_A_BATCH = 200

Progress = tuple[str, int]  # what has been deleted, and how many more


def delete_app(services: Services, app_id: str) -> Iterator[Progress]:
    """The app itself goes last, so that an unfinished deletion can be seen and resumed."""
    database, app = services.database, apps.close(services, app_id)
    # Until then, a worker may still trust its copy of the key.
    time.sleep(max(cache.SECONDS - (database.now() - (app.closed_at or 0)) / 1000, 0))
    traces, is_clean = Traces(services, app_id), False
    while not is_clean:  # since a job that was under way may write after a pass
        is_clean = True
        for what, counts in (("games", _delete_games(services, app_id)), ("keys", traces.erase())):
            for count in counts:
                is_clean &= count == 0
                yield what, count
    await_replicas(database, *range(keys.SHARDS))
    apps.forget(services, app)


def _delete_games(services: Services, app_id: str) -> Iterator[int]:
    """Each as a request would, so that play stops at one instant and its streams end."""
    database, names, after = services.database, [indexes.app_index(app_id, None)], ""
    while members := read_index(database, names, after, None, GAMES_A_BATCH):
        commits, notice = [], Notice(DELETED, database.now())
        for hosted in reading.read_many(database, [*map(id_in, members)]):
            commits.append(commit := Commit())
            writing.delete(services, commit, hosted, notice)
        outcomes = Commit.send_all(database, commits)
        if all(outcomes):  # or else one has just been played in, and must be read again
            after = members[-1]
        yield sum(outcomes)
