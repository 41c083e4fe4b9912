"""Holds a history to what the service promises. Each check yields what it finds wrong."""

from bisect import bisect
from collections import Counter, defaultdict
from datetime import datetime

from ludo.store import keys
from tests.faults.clients import CLOCK

STARTS_THE_CLOCK = ("turn_started", "rolled", "moved")
LATEST_SECONDS = 5


def violations(history):
    """By promise."""
    found = {"replies": list(history.complaints)}
    checks = (no_gaps, one_effect, replays, nothing_lost, deadlines, on_time, listeners, webhooks)
    for check in (*checks, feed, seats, voids):
        found[check.__name__] = [
            f"{played.id}: {fault}"
            for played in history.games
            if played.game or check is nothing_lost
            for fault in check(played, history)
        ]
    found["ratings"] = list(ratings(history))
    found["sign_ins"] = list(sign_ins(history))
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
    for late in lateness(played, history.unwritable, history.unserved):
        if late < 0:
            yield f"timed out {-late:.3f} s early"
        elif late > LATEST_SECONDS:
            yield f"timed out {late:.1f} s late, with Redis taking writes"


def listeners(played, history):
    if played.heard is None:
        return
    heard, game = _timeless(played.last_heard or {}), _timeless(played.game)
    if heard != game:
        differing = [name for name in game if heard.get(name) != game[name]]
        yield f"its listener ended on another game, by {', '.join(differing)}"
    if not _counts_up(played.heard, played.game["version"]):
        yield "its listener's events have a gap or a repeat"
    if not history.fails_over and played.heard != played.log:
        yield "its listener heard other events"


def webhooks(played, history):
    for event in played.log if played.hooked else ():
        items = history.webhooks.get((played.id, event["seq"]), ())
        if not any(item.items() >= event.items() for item in items):
            yield f"no webhook came for event {event['seq']}"


def feed(played, history):
    if history.feed is not None and played.of_an_app:
        items = history.feed.get(played.id, [])
        if len(items) != len(played.log) or any(
            not item.items() >= event.items() for item, event in zip(items, played.log, strict=True)
        ):
            yield "the feed does not have each of its events once, in order"


def seats(played, _):
    """Each seeker ends at one table, with their party, and holds no seat that they moved from."""
    there = [seat for seat in played.game["seats"] if seat["kind"] == "human"]
    is_right = played.seated is None or len(there) == len(played.seated)
    if not is_right or (played.seated and sorted(played.rated.values()) != played.seated):
        yield f"it has {len(there)} people, and had {played.rated}, not {played.seated}"


def voids(played, _):
    if (count := sum(e["type"] == "game_voided" for e in played.log)) != played.is_voided:
        yield f"it was voided {count} times"


def sign_ins(history):
    """Each token still works, an external id has one player, and each game counts once."""
    player_ids, outcomes = {}, defaultdict(list)
    for played in history.games:
        for person, won in played.members.items():
            outcomes[person].append(won)
    for sign_in in history.sign_ins:
        told, shown = sign_in.player, sign_in.shown
        person = told.get("external_id", told["id"])
        found_and_due = {
            "the id": (told["id"], player_ids.setdefault(person, told["id"])),
            "a token for": (shown.get("id"), told["id"]),
            "the name": (shown.get("name"), told["name"]),
            "games played": (shown.get("games_played"), len(outcomes[person])),
            "games won": (shown.get("games_won"), sum(outcomes[person])),
        }
        for what, (found, due) in found_and_due.items():
            if found != due:
                yield f"{person} has {what} {found}, not {due}"


def ratings(history):
    """Each finished game is once in its players' ratings, results and totals, unless voided."""
    if history.may_rewind:  # which can undo a game's end on one shard and not on another
        return
    for person, finished in finished_by_person(history).items():
        games = [(played, color) for played, color in finished if not played.is_voided]
        row, results, stats = history.careers.get(person, ({}, [], {}))
        faces = Counter(
            e["die"]
            for played, color in games
            for e in played.log
            if "die" in e and e["color"] == color
        )
        found_and_due = {
            "games on the ladder": (row.get("games"), len(games)),
            "games played": (stats.get("games_played"), len(games)),
            "results": (
                sorted((r["game_id"], r["outcome"] == "void") for r in results),
                sorted((played.id, played.is_voided) for played, _ in finished),
            ),
            "rating": (row.get("rating"), 1000 + sum(r["rating_change"] for r in results)),
            "dice": (stats.get("dice"), [faces[face] for face in range(1, 7)]),
        }
        for what, (found, due) in found_and_due.items():
            if found != due:
                yield f"{person} has {what} {found}, not {due}"


def finished_by_person(history):
    games = defaultdict(list)
    for played in history.games:
        if played.game and played.game["status"] == "finished":
            for color, person in played.rated.items():
                games[person].append((played, color))
    return games


def undone(played):
    """The events that were acknowledged, and are not in the log."""
    told = (event for action in played.actions for answer in action.answers for event in answer)
    return list({repr(e): e for e in told if not _is_in(played.log, e)}.values())


def lateness(played, unwritable, unserved=None):
    """Of each timeout, in seconds, from its deadline or from the end of a later outage."""
    away = unwritable.get(keys.shard_of(played.id), [])
    for deadline, fired in timeouts(played):
        excused = away[: bisect(away, fired)][-1:]
        if unserved and fired > unserved[0]:
            excused.append(min(unserved[1], fired))
        yield round(fired - max([deadline, *excused]), 3)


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


def _timeless(game):
    return game | {"turn": game.get("turn", {}) | {"remaining_ms": None}}


def _is_in(log, event):
    return log[event["seq"] - 1 : event["seq"]] == [event]


def _counts_up(events, last):
    return [event["seq"] for event in events] == list(range(1, last + 1))
