"""Holds a history to what the service promises. Each check yields what it finds wrong."""

from bisect import bisect
from collections import Counter
from datetime import datetime

from ludo.store import keys
from tests.faults.clients import CLOCK

STARTS_THE_CLOCK = ("turn_started", "rolled", "moved")
LATEST_SECONDS = 5


def violations(history):
    """By promise."""
    found = {"replies": list(history.complaints)}
    checks = (no_gaps, one_effect, replays, nothing_lost, deadlines, on_time, listeners, webhooks)
    for check in checks:
        found[check.__name__] = [
            f"{played.id}: {fault}"
            for played in history.games
            if played.game or check is nothing_lost
            for fault in check(played, history)
        ]
    for game_id in history.listed - {played.id for played in history.games}:
        found["one_effect"].append(f"{game_id}: nobody was told of this game")
    return {promise: faults for promise, faults in found.items() if faults}


def no_gaps(played, _):
    if not _counts_up(played.log, played.game["version"]):
        yield f"the log does not count from 1 to {played.game['version']}"


def one_effect(played, history):
    salts = Counter(event["salt"] for event in played.log if "salt" in event)
    yield from (f"{key} rolled {count} times" for key, count in salts.items() if count > 1)
    claims = Counter()
    for key, answers in played.actions:
        if not history.may_rewind and any(answer != answers[0] for answer in answers):
            yield f"{key} had different answers"
        claims.update({e["seq"] for answer in answers for e in answer if _is_in(played.log, e)})
    for event in _steps_by_people(played.log):
        if claims[event["seq"]] != 1:
            yield f"event {event['seq']} was acknowledged to {claims[event['seq']]} keys"


def replays(played, _):
    if played.replayed != played.stored:
        yield "the log does not replay to the stored state"


def nothing_lost(played, history):
    if not history.may_rewind:
        yield from (f"lost {event}" for event in undone(played))


def deadlines(played, _):
    """Its player walked away, so only the clock can have ended it."""
    if played.clocked and played.game["status"] != "finished":
        yield f"a deadline never fired: {played.game.get('turn')}"


def on_time(played, history):
    for late in lateness(played, history.unwritable):
        if late < 0:
            yield f"timed out {-late:.3f} s early"
        elif late > LATEST_SECONDS:
            yield f"timed out {late:.1f} s late, with Redis taking writes"


def listeners(played, history):
    if played.heard is None:
        return
    if (heard := played.last_heard or {}) != played.game:
        differing = [name for name in played.game if heard.get(name) != played.game[name]]
        yield f"its listener ended on another game, by {', '.join(differing)}"
    if not _counts_up(played.heard, played.game["version"]):
        yield "its listener's events have a gap or a repeat"
    if not history.fails_over and played.heard != played.log:
        yield "its listener heard other events"


def webhooks(played, history):
    for event in played.log if played.hooked else ():
        if event | {"game_id": played.id} not in history.webhooks.get(
            (played.id, event["seq"]), ()
        ):
            yield f"no webhook came for event {event['seq']}"


def undone(played):
    """The events that were acknowledged, and are not in the log."""
    told = (event for action in played.actions for answer in action.answers for event in answer)
    return list({repr(e): e for e in told if not _is_in(played.log, e)}.values())


def lateness(played, unwritable):
    """Of each timeout, in seconds, from the later of its deadline and Redis's last outage."""
    away = unwritable.get(keys.shard_of(played.id), [])
    for deadline, fired in timeouts(played):
        before = bisect(away, fired)
        yield round(fired - max(deadline, away[before - 1] if before else 0), 3)


def timeouts(played):
    """When each was due, and when it fired."""
    for event in played.log if played.clocked else ():
        if event["type"] in STARTS_THE_CLOCK:
            since = event["at"]
        elif event["type"] == "timed_out":
            deadline = datetime.fromisoformat(since).timestamp() + CLOCK["seconds"]
            yield deadline, datetime.fromisoformat(event["at"]).timestamp()


def _steps_by_people(log):
    """After a timeout the service plays the rest of the turn."""
    timed_out = False
    for event in log:
        if event["type"] in ("timed_out", "turn_started"):
            timed_out = event["type"] == "timed_out"
        elif event["type"] in ("rolled", "moved") and not timed_out:
            yield event


def _is_in(log, event):
    return log[event["seq"] - 1 : event["seq"]] == [event]


def _counts_up(events, last):
    return [event["seq"] for event in events] == list(range(1, last + 1))
