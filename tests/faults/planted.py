"""The `ludo` command with a bug put in, for the checker to find: `planted.py BUG serve ...`."""

import itertools
import runpy
import sys

from ludo.games import timers
from ludo.results import voiding
from ludo.store import queues as due
from ludo.store.errors import Unavailable
from ludo.store.marks import Mark
from ludo.store.transaction import Transaction

commit, commits = Transaction.commit, itertools.count()
attend, tries = timers.attend, itertools.count()
read_mark, ladder_marks, failed = Mark.read, {}, set()
take_back = voiding.take_back


def double_roll(tx, receipt=None):
    """Keeps no receipt of an action, so a repeat takes effect again."""
    commit(tx, None if tx.found else receipt)


def lost_write(tx, receipt=None):
    """Acknowledges some actions without storing them."""
    if not (receipt and receipt.after and next(commits) % 50 == 0):
        commit(tx, receipt)


def rated_twice(mark, database):
    """Takes back a ladder's mark of a game, and has the job run once more."""
    if mark.part != "ladder" and mark.cause not in failed:
        failed.add(mark.cause)
        database.call("DEL", ladder_marks[mark.cause].key)
        raise Unavailable("A planted failure.")
    ladder_marks.setdefault(mark.cause, mark)
    return read_mark(mark, database)


def voided_twice(services, game_id):
    """Forgets that it has taken a game off its ladder, and does so again."""
    take_back(services, game_id)
    for keys in services.database.scan(f"*:counted:{game_id}:ladder void *"):
        for key in keys:
            services.database.call("DEL", key)
    take_back(services, game_id)


def long_lease(services, queue, job):
    """The first try at a game's timer fails, and the next must wait for its lease."""
    if job.name.startswith("game_") and next(tries) == 0:
        raise Unavailable("A planted failure.")
    attend(services, queue, job)


if __name__ == "__main__":
    if (bug := sys.argv.pop(1)) == "long_lease":
        timers.attend, due.TIMER_LEASE_MS = long_lease, 5500
    elif bug == "rated_twice":
        Mark.read = rated_twice
    elif bug == "voided_twice":
        voiding.take_back = voided_twice
    else:
        Transaction.commit = {"double_roll": double_roll, "lost_write": lost_write}[bug]
    runpy.run_module("ludo", run_name="__main__")
