"""The `ludo` command with a bug put in, for the checker to find: `planted.py BUG serve ...`."""

import itertools
import runpy
import sys

from ludo.store.games import GameStore

commit, commits = GameStore.commit, itertools.count()


def double_roll(store, changes, receipt=None):
    """Keeps no receipt of an action, so a repeat takes effect again."""
    return commit(store, changes, None if changes[0].before else receipt)


def lost_write(store, changes, receipt=None):
    """Acknowledges some actions without storing them."""
    is_lost = receipt and changes[0].before and next(commits) % 50 == 0
    return bool(is_lost) or commit(store, changes, receipt)


if __name__ == "__main__":
    GameStore.commit = {"double_roll": double_roll, "lost_write": lost_write}[sys.argv.pop(1)]
    runpy.run_module("ludo", run_name="__main__")
