"""Runs every fault on every set-up, side by side, and prints what the checker found."""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.faults import checker, setups

ANYWHERE = Counter(kill_worker=3, restart_services=1, flush_scripts=2, fill_memory=2)
# For each set-up, one round: its actions and its faults.
ROUNDS = {
    "single": (
        7000,
        ANYWHERE + Counter(cut_reply=3, withhold_reply=2, pause_redis=2, restart_redis=3),
    ),
    "sentinel": (6000, ANYWHERE + Counter(fail_over=1, fail_over_behind=1)),
    "cluster": (7000, ANYWHERE + Counter(move_slot=3, fail_over=1, fail_over_behind=1)),
    "sentinel_without_wait": (1500, Counter(fail_over_behind=2)),
}
LONG_ROUNDS = 5


def trial(name, seed, rounds):
    actions, faults = ROUNDS[name]
    listened = 0.4 if name == "sentinel_without_wait" else 0.1
    began = time.monotonic()
    with (
        tempfile.TemporaryDirectory() as directory,
        getattr(setups, name)(Path(directory), seed, players=12, listened=listened) as parts,
    ):
        run, nemesis = parts
        nemesis.unleash(list(faults.elements()) * rounds, actions // faults.total() // 4)
        while (left := actions * rounds - run.history.acknowledged) > 0:
            run.play(min(left, 500))
        found = figures(run.finish()) | {"seconds": round(time.monotonic() - began)}
    print(json.dumps({name: found}), flush=True)
    return found


def figures(history):
    games = history.games
    undone = [checker.undone(played) for played in games]
    undone_types = Counter(event["type"] for events in undone for event in events)
    lateness = [late for played in games for late in checker.lateness(played)]
    return {
        "actions": history.acknowledged,
        "games": len(games),
        "faults": dict(history.faults),
        "503s": dict(history.refusals),
        "longest_reply": {fault: round(seconds, 2) for fault, seconds in history.longest.items()},
        "timeouts": len(lateness),
        "latest_timeout": round(max(lateness, default=0), 2),
        "listeners": sum(played.heard is not None for played in games),
        "webhooks": len(history.webhooks),
        "games_rewound": sum(map(bool, undone)),
        "of_which_gone": sum(played.game is None for played in games),
        "rolls_undone": undone_types["rolled"],
        "endings_undone": undone_types["game_finished"],
        "violations": {
            promise: [len(found), *found[:5]]
            for promise, found in checker.violations(history).items()
        },
    }


def main():
    parser = argparse.ArgumentParser("python -m tests.faults", description=__doc__)
    parser.add_argument("--long", action="store_true", help=f"{LONG_ROUNDS} rounds, not one")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=ROUNDS, action="append", help="a set-up")
    options = parser.parse_args()
    names, rounds = options.only or list(ROUNDS), LONG_ROUNDS if options.long else 1
    with ProcessPoolExecutor(len(names)) as pool:
        trials = [pool.submit(trial, name, options.seed, rounds) for name in names]
    results = [each.result() for each in trials]
    actions = sum(result["actions"] for result in results)
    faults = sum(sum(result["faults"].values()) for result in results)
    broken = sum(count for result in results for count, *_ in result["violations"].values())
    print(f"{actions} actions, {faults} faults, {broken} violations")
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main())
