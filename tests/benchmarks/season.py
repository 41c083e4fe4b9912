"""A ranked season of players whose strengths are known, on a service whose time is simulated.

The loser of each game is drawn by those strengths, and resigns.
"""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from math import exp
from pathlib import Path
from random import Random
from statistics import correlation, fmean
from tempfile import TemporaryDirectory

from ludo.engine.color import Color
from ludo.engine.rules import STANDARD
from ludo.game.results import Outcome, SeatResult
from ludo.results.ratings import Rating, after_game
from tests.benchmarks.figures import Figure
from tests.support.parlour import Parlour
from tests.support.redis_server import RedisServer
from tests.support.time_travel import StoppedApi

PLAYERS, GAMES_EACH, SEASONS = 200, 30, 6
SPREAD = 0.7  # of strength, in log odds: one such step wins two games in three
GAME_SECONDS, MEAN_REST_SECONDS = 300, 120
RENEWAL_SECONDS, RATING_WAIT_SECONDS = 3, 20
RING, FARMED_GAMES = 12, 120
QUEUE = {"seat_count": 2, "ladder": "s1", "pools": ["ring"], "clock": {"seconds": 3600}}
RED_WINS = {Color.RED: SeatResult(Outcome.WON, 1, 1), Color.YELLOW: SeatResult(Outcome.LOST, 2, 2)}


def measure(quick):
    players, games_each, seasons, farmed = (
        (20, 3, 1, 2) if quick else (PLAYERS, GAMES_EACH, SEASONS, FARMED_GAMES)
    )
    with ProcessPoolExecutor(2) as pool:
        runs = {
            may_move: [
                pool.submit(
                    _season, seed, players, games_each, may_move, farmed * (may_move and not seed)
                )
                for seed in range(seasons)
            ]
            for may_move in (False, True)
        }
    staying, moving = ([run.result() for run in each] for each in runs.values())

    def mean(seasons, name):
        return fmean(season[name] for season in seasons)

    plain = mean(staying, "correlation with no ceiling")
    yield Figure(
        "rank correlation in hundredths, with no matching by rating and no ceiling", 100 * plain
    )
    for name, seasons in (("searches that stay", staying), ("searches that may move", moving)):
        least = round(100 * plain - 2, 1)
        yield Figure(f"  of {name}", 100 * mean(seasons, "correlation"), at_least=least)
    yield Figure("mean rating gap, of searches that stay", mean(staying, "gap"), "points")
    ratio = mean(moving, "gap") / mean(staying, "gap")
    yield Figure("  of searches that may move", ratio, "times", at_most=0.5)
    yield Figure("their mean wait", mean(moving, "wait"), "s")
    longest, most = max(s["wait in company"] for s in moving), RATING_WAIT_SECONDS + RENEWAL_SECONDS
    yield Figure("  longest, while another seeker was there", longest, "s", at_most=most)
    yield from moving[0]["farmers"]


@contextmanager
def _parlour():
    with (
        TemporaryDirectory(prefix="ludo-benchmark-") as directory,
        RedisServer(Path(directory)) as redis,
        closing(StoppedApi(redis)) as api,
    ):
        yield Parlour(api, redis.url, queues={"ranked": QUEUE})


def _season(seed, count, games_each, may_move, farmed):
    with _parlour() as parlour:
        season = Season(parlour, Random(seed), count, may_move)
        season.play(count * games_each // 2)
        rows = parlour.ladder(limit=200)
        strengths = [season.strengths[int(row["name"])] for row in rows]
        plain = _rated_with_no_ceiling(season.games)
        return {
            "correlation": _rank_correlation(strengths, [-row["rank"] for row in rows]),
            "correlation with no ceiling": _rank_correlation(
                strengths, [plain[int(row["name"])].mu for row in rows]
            ),
            "gap": fmean(season.gaps),
            "wait": fmean(season.waits),
            "wait in company": max(season.waits_in_company),
            "farmers": [*_farmers(parlour, rows, farmed)] if farmed else [],
        }


class Season:
    def __init__(self, parlour, chance, count, may_move):
        self._parlour, self._chance, self._may_move = parlour, chance, may_move
        self._players = parlour.players(*map(str, range(count)))
        self.strengths = [chance.gauss(0, SPREAD) for _ in range(count)]
        self._due = {n: chance.uniform(0, GAME_SECONDS + MEAN_REST_SECONDS) for n in range(count)}
        self._now, self._waiting = 0, {}  # by player: since when, and how long in company
        self.games, self.gaps, self.waits, self.waits_in_company = [], [], [], []

    def play(self, games):
        api, start = self._parlour.api, self._parlour.api.now
        while len(self.games) < games:
            seeker, at = min(self._due.items(), key=lambda due: due[1])
            for wait in self._waiting.values() if len(self._waiting) > 1 else ():
                wait[1] += at - self._now
            self._now, api.now = at, start + round(at * 1000)
            self._waiting.setdefault(seeker, [at, 0])
            self._due[seeker] = at + RENEWAL_SECONDS
            table = api.seek(
                self._players[seeker]["token"], queue="ranked", may_move=self._may_move
            )
            if table.game["status"] == "active":
                self._finish(table, [int(seat["name"]) for seat in table.game["seats"]])

    def _finish(self, table, pair):
        first, second = self._parlour.ratings(*(self._players[n] for n in pair))
        self.gaps.append(abs((first or 1000) - (second or 1000)))
        odds = exp(self.strengths[pair[0]] - self.strengths[pair[1]])
        winner, loser = pair if self._chance.random() < odds / (1 + odds) else pair[::-1]
        table.act("resign", self._players[loser]["token"])
        self.games.append((winner, loser))
        for player in pair:
            since, in_company = self._waiting.pop(player)
            self.waits.append(self._now - since)
            self.waits_in_company.append(in_company)
            rest = self._chance.expovariate(1 / MEAN_REST_SECONDS)
            self._due[player] = self._now + GAME_SECONDS + rest


def _farmers(parlour, honest, games):
    """At their best: in a pool of their own, so that they always meet, with new guests to spare."""

    def beat(winner, loser):
        for player in (winner, loser):
            table = parlour.api.seek(player["token"], queue="ranked", pool="ring")
        table.act("resign", loser["token"])
        parlour.api.skip(1)
        played.append((winner["id"], loser["id"]))

    def guest():
        return parlour.api.sign_in(app_id=parlour.id)

    played, (of_guests, of_one, of_ring, accomplice) = [], (guest() for _ in range(4))
    ring = [guest() for _ in range(RING)]
    for member in ring * min(games, 10):  # which makes each established, and as high as can be
        beat(member, guest())
    for game in range(games):
        beat(of_guests, guest()), beat(of_one, accomplice), beat(of_ring, ring[game % RING])
    plain = _rated_with_no_ceiling(played)
    yield Figure("the best honest player's rating", honest[0]["rating"], "points")
    for name, farmer in (
        ("new guests", of_guests),
        ("one accomplice", of_one),
        (f"a ring of {RING}", of_ring),
    ):
        [rating] = parlour.ratings(farmer)
        yield Figure(f"a farmer's, after {games} wins over {name}", rating, "points")
        yield Figure("  honest players ahead", sum(row["rating"] > rating for row in honest))
        yield Figure("  with no ceiling", plain[farmer["id"]].shown, "points")


def _rated_with_no_ceiling(games):
    """As release 1.1.0 would have rated them."""
    ratings = defaultdict(Rating)
    for pair in games:
        before = {color: ratings[player] for color, player in zip(RED_WINS, pair, strict=True)}
        after = after_game(STANDARD, RED_WINS, before)
        ratings.update((player, after[color]) for color, player in zip(RED_WINS, pair, strict=True))
    return ratings


def _rank_correlation(first, second):
    def ranks(values):
        return [
            sum(other < value for other in values) + values.count(value) / 2 for value in values
        ]

    return correlation(ranks(first), ranks(second))
