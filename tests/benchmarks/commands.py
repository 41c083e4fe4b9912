"""How many commands Redis runs for a sign-in and for a ranked search, beside the release.

Redis does the counting, so commands within scripts and in the jobs that follow are included.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tests.benchmarks.connection import connect, get, post
from tests.benchmarks.driver import for_each
from tests.benchmarks.figures import Figure
from tests.benchmarks.filling import filled_site
from tests.benchmarks.release import released_source

SIGN_IN, SEARCH = 50, 100  # the most commands that each may take
REQUESTS = 100  # of each kind, so that a poll more or less changes a figure by under two
IDLE_SECONDS = 20  # a whole number of every queue's polls
JOB_SECONDS = 6
DAY = 86_400
# The limiter's commands count too, so it is on, with limits that are out of reach.
LIMITS = {"LUDO_RATE_LIMITS": "on"} | {
    f"LUDO_{name}_PER_MINUTE": "1000000" for name in ("CREATES", "JOINS", "COSTLY_REQUESTS")
}
QUEUE = {"seat_count": 4, "ladder": "s1", "wait_seconds": DAY, "clock": {"seconds": DAY}}


class Size(NamedTuple):
    games_each: int  # that each seeker has in play
    tables: int  # that wait in the pool. With none, each table has a pool to itself.


def measure(quick):
    sizes = {"small": Size(0, 0), "large": Size(games_each=201, tables=1000)}
    if quick:
        sizes = {"large": Size(games_each=1, tables=1)}
    # All at once, since nothing is timed, and most of a run is spent waiting for jobs.
    with released_source() as source, ThreadPoolExecutor() as pool:
        sides = [{}, {"PYTHONPATH": source}] if source else [{}]
        runs = {
            name: [pool.submit(list, _figures(size, quick, **side)) for side in sides]
            for name, size in sizes.items()
        }
    for name, each_side in runs.items():
        for ours, *theirs in zip(*(run.result() for run in each_side), strict=True):
            yield ours._replace(name=f"{name}: {ours.name}")
            yield from (Figure("  the release's", each.value, each.unit) for each in theirs)


def _figures(size, quick, **release):
    count = 4 if quick else REQUESTS
    with filled_site(0, **LIMITS, **release) as site:
        app = _App(site, size, count, bool(release))
        meter = _Meter(site, *((0.1, 0.1) if quick else (IDLE_SECONDS, JOB_SECONDS)))

        newcomers = [app.sign_in(f"newcomer {n}") for n in range(count)]
        yield meter.figure("a first sign-in", newcomers, SIGN_IN)
        regulars = [app.sign_in(f"opener {n}") for n in range(count)]
        yield meter.figure("a later sign-in", regulars, SIGN_IN)

        # No table has room for a party of three, and one more player starts any table's game.
        yield meter.figure("a search that opens a table", app.searches("opener", party=3), SEARCH)
        if len({reply["game"]["id"] for reply in meter.replies}) != count:
            raise RuntimeError("a search did not open a table")
        app.seat_friends("opener", meter.replies)
        yield meter.figure("a search that starts a game", app.searches("joiner"), SEARCH)
        _require_started(meter.replies)

        app.open_tables("host", count)
        waiting = app.send(app.searches("mover", queue="other"))
        yield meter.figure("the same, leaving another queue", app.searches("mover"), SEARCH)
        _require_started(meter.replies)
        tables = app.send([get(f"/v1/games/{reply['game']['id']}") for reply in waiting])
        held = sum(seat["kind"] == "human" for game in tables for seat in game["seats"])
        yield Figure("seats left held in that queue", held, at_most=0)


def _require_started(replies):
    if any(reply["game"]["status"] != "active" for reply in replies):
        raise RuntimeError("a search did not start a game")


class _App:
    """Has two ranked queues, and `count` seekers of each kind."""

    def __init__(self, site, size, count, is_release):
        self._site, self._size, self._tokens = site, size, {}
        choices = {"max_party_size": 3, "pools": [str(n) for n in range(count)]}
        queue = QUEUE if is_release else QUEUE | choices  # the release allowed any
        self.send(
            [post("/v1/app", {"queues": {"ranked": queue, "other": queue}}, site.key, "PATCH")]
        )
        kinds = ("opener", "joiner", "mover")
        for kind in kinds:
            self._sign_up(kind, count)
        seats = [{"external_id": f"{kind} {n}"} for kind in kinds for n in range(count)]
        games = [{"seats": seats[first : first + 4]} for first in range(0, len(seats), 4)]
        self.send([post("/v1/games", game, site.key) for game in games * size.games_each])
        self.open_tables("crowd", size.tables)

    def send(self, requests):
        return for_each(self._site.service.url, lambda send, request: send(request), requests)

    def sign_in(self, external_id):
        return post("/v1/players", {"external_id": external_id, "name": "Asha"}, self._site.key)

    def searches(self, kind, queue="ranked", party=1):
        is_crowded = self._size.tables and queue == "ranked"
        body = {"queue": queue, "party_size": party}
        return [
            post("/v1/matchmaking", body | {"pool": "0" if is_crowded else str(n)}, token)
            for n, token in enumerate(self._tokens[kind])
        ]

    def open_tables(self, kind, count):
        """Each is left with one free seat."""
        self._sign_up(kind, count)
        self.seat_friends(kind, self.send(self.searches(kind, party=3)))

    def seat_friends(self, kind, opened):
        codes = [{"join_code": reply["party_code"]} for reply in opened] * 2
        tokens = self._sign_up(f"friend of {kind}", len(codes))
        self.send([post("/v1/games/join", *each) for each in zip(codes, tokens, strict=True)])

    def _sign_up(self, kind, count):
        replies = self.send([self.sign_in(f"{kind} {n}") for n in range(count)])
        self._tokens[kind] = [reply["player_token"] for reply in replies]
        return self._tokens[kind]


class _Meter:
    def __init__(self, site, idle_seconds, job_seconds):
        self._site, self._job_seconds, self.replies = site, job_seconds, []
        commands, seconds = self._count([], idle_seconds)
        self._idle_rate = commands / seconds

    def figure(self, name, requests, at_most):
        commands, seconds = self._count(requests, self._job_seconds)
        each = (commands - self._idle_rate * seconds) / len(requests)
        return Figure(name, each, "commands", at_most=at_most)

    def _count(self, requests, seconds_after):
        async def one_at_a_time():
            async with connect(self._site.service.url) as send:
                return [await send(request) for request in requests]

        time.sleep(self._job_seconds)  # for the jobs of what came before
        began, before = time.monotonic(), self._calls()
        self.replies = asyncio.run(one_at_a_time())
        time.sleep(seconds_after)
        return self._calls() - before, time.monotonic() - began

    def _calls(self):
        stats = self._site.redis.client.info("commandstats")
        return sum(each["calls"] for name, each in stats.items() if name != "cmdstat_info")
