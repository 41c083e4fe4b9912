"""The `ludo` command with a bug put in, for the checker to find: `planted.py BUG serve ...`."""

import itertools
import runpy
import sys

from ludo.store import due
from ludo.store.errors import Unavailable
from ludo.usecases import timers
from ludo.usecases.transaction import Transaction

commit, commits = Transaction.commit, itertools.count()
attend, tries = timers.attend, itertools.count()


def double_roll(tx, receipt=None):
    """Keeps no receipt of an action, so a repeat takes effect again."""
    commit(tx, None if tx.found else receipt)


def lost_write(tx, receipt=None):
    """Acknowledges some actions without storing them."""
    if not (receipt and receipt.after and next(commits) % 50 == 0):
        commit(tx, receipt)


def long_lease(services, queue, job):
    """The first try at a timer fails, and the next must wait for its lease."""
    if next(tries) == 0:
        raise Unavailable("A planted failure.")
    attend(services, queue, job)


if __name__ == "__main__":
    if (bug := sys.argv.pop(1)) == "long_lease":
        timers.attend, due.TIMER_LEASE_MS = long_lease, 5500
    else:
        Transaction.commit = {"double_roll": double_roll, "lost_write": lost_write}[bug]
    runpy.run_module("ludo", run_name="__main__")
