"""The `ludo` command with a bug put in, for the checker to find: `planted.py BUG serve ...`."""

import itertools
import runpy
import sys

from ludo.usecases.transaction import Transaction

commit, commits = Transaction.commit, itertools.count()


def double_roll(tx, receipt=None):
    """Keeps no receipt of an action, so a repeat takes effect again."""
    commit(tx, None if tx.found else receipt)


def lost_write(tx, receipt=None):
    """Acknowledges some actions without storing them."""
    if not (receipt and receipt.after and next(commits) % 50 == 0):
        commit(tx, receipt)


if __name__ == "__main__":
    Transaction.commit = {"double_roll": double_roll, "lost_write": lost_write}[sys.argv.pop(1)]
    runpy.run_module("ludo", run_name="__main__")
