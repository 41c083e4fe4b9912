"""Runs every fault on every set-up, side by side, and prints what the checker found."""

import argparse
import gc
import json
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.faults import checker, setups

ANYWHERE = Counter(kill_worker=3, restart_services=1, flush_scripts=3, fill_memory=3)
ANYWHERE += Counter(refuse_command=4, refuse_channels=2)
PROXIED = Counter(cut_reply=5, withhold_reply=3, partition=3)
FAILOVERS = Counter(fail_over=1, fail_over_behind=1, silence_primary=1)
# For each set-up, one round: its actions and its faults.
ROUNDS = {
    "single": (15_000, ANYWHERE + PROXIED + Counter(pause_redis=3, restart_redis=4)),
    "one_address": (10_000, PROXIED + Counter(fail_over=6, refuse_command=2, refuse_channels=1)),
    "sentinel": (14_000, ANYWHERE + FAILOVERS),
    "cluster": (12_000, ANYWHERE + FAILOVERS + Counter(move_slot=6)),
    "sentinel_without_wait": (9000, Counter(fail_over_behind=3)),
}
LONG_ROUNDS = 5
STARTS = {"kill_worker", "restart_services"}


def report(name, seed, rounds):
    """A set-up that breaks down counts as a violation, and the others go on."""
    try:
        found = trial(name, seed, rounds)
    except Exception:
        violations = {"broke_down": [1, traceback.format_exc()]}
        found = {"actions": 0, "fault_count": 0, "violations": violations}
    print(json.dumps({name: found}), flush=True)
    return found


def trial(name, seed, rounds):
    actions, faults = ROUNDS[name]
    listened = 0.4 if name == "sentinel_without_wait" else 0.1
    began = time.monotonic()
    gc.set_threshold(100_000, 50, 1000)  # or it would walk the growing history again and again
    with (
        tempfile.TemporaryDirectory() as directory,
        getattr(setups, name)(Path(directory), seed, players=12, listened=listened) as parts,
    ):
        run, nemesis = parts
        nemesis.unleash(list(faults.elements()) * rounds, actions * rounds)
        while (left := actions * rounds - run.history.acknowledged) > 0:
            run.play(min(left, 500))
        return figures(run.finish()) | {"seconds": round(time.monotonic() - began)}


def figures(history):
    games = history.games
    undone = [checker.undone(played) for played in games]
    undone_types = Counter(event["type"] for events in undone for event in events)
    lateness = [late for played in games for late in checker.lateness(played, history.unwritable)]
    overdue = [fired - deadline for played in games for deadline, fired in checker.timeouts(played)]
    return {
        "actions": history.acknowledged,
        "games": len(games),
        "fault_count": history.faults.total(),
        "faults": dict(history.faults),
        "503s": dict(history.refusals),
        "longest_reply": {fault: round(seconds, 2) for fault, seconds in history.longest.items()},
        "longest_reply_in_a_fault_of_redis": longest(history, set(history.faults) - STARTS),
        "longest_reply_in_a_start": longest(history, STARTS),
        "timeouts": len(lateness),
        "latest_timeout_after_deadline": round(max(overdue, default=0), 2),
        "latest_timeout_after_redis_was_back": round(max(lateness, default=0), 2),
        "moves_between_tables": sum(bool(played.seated) for played in games),
        "voids": sum(played.is_voided for played in games),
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


def longest(history, faults):
    return round(max(history.longest.get(fault, 0) for fault in faults), 2)


def main():
    parser = argparse.ArgumentParser("python -m tests.faults", description=__doc__)
    parser.add_argument("--long", action="store_true", help=f"{LONG_ROUNDS} rounds, not one")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=ROUNDS, action="append", help="a set-up")
    options = parser.parse_args()
    names, rounds = options.only or list(ROUNDS), LONG_ROUNDS if options.long else 1
    with ProcessPoolExecutor(len(names)) as pool:
        trials = [pool.submit(report, name, options.seed, rounds) for name in names]
    results = [each.result() for each in trials]
    actions = sum(result["actions"] for result in results)
    faults = sum(result["fault_count"] for result in results)
    broken = sum(count for result in results for count, *_ in result["violations"].values())
    print(f"{actions} actions, {faults} faults, {broken} violations")
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main())
